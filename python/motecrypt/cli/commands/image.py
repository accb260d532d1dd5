"""motecrypt image"""

import io
import json
from dataclasses import asdict

import click
from intelhex import IntelHex

from motecrypt import limits
from motecrypt.cli import key_options
from motecrypt.cli.bare_values import at_most_one
from motecrypt.cli.streams import (
    Output,
    blaming,
    check_inputs,
    force_option,
    read_small,
    read_whole,
    write_stdout,
)
from motecrypt.errors import FormatError, InvalidKeyError, SignatureError
from motecrypt.intel_hex import read_intel_hex
from motecrypt.keys.firmware import MAGIC, Firmware, verify_firmware
from motecrypt.keys.firmware_signing import UnsignedImage
from motecrypt.text import decode_text
from motecrypt.values import Contents


def _binary(data: bytes) -> bytes:
    if data.startswith(MAGIC) or not decode_text(data[: limits.KIB]).lstrip().startswith(":"):
        return data
    if len(data) > limits.FIRMWARE_HEX_BYTES:
        most = limits.size_text(limits.FIRMWARE_HEX_BYTES)
        raise FormatError(f"an image in Intel HEX may have {most}; give it in binary")
    return read_intel_hex(data, limits.DATA_BYTES)


def _text(firmware: Firmware) -> str:
    facts = {
        "version": firmware.version,
        "security counter": firmware.security_counter,
        "signature": f"good: {firmware.scheme} with {firmware.hash}",
        "payload": f"{firmware.payload_length:,} bytes at {firmware.payload_offset:#x}",
        "load address": f"{firmware.load_address:#x}",
        "flags": f"{firmware.flags:#x}",
    }
    return "\n".join(f"{name + ':':18}{value}" for name, value in facts.items())


def _in_form_of(original: bytes, image: bytes) -> bytes:
    """Intel HEX keeps its addresses."""
    if original.startswith(MAGIC):
        return image
    records, text = IntelHex(io.StringIO("\n".join(decode_text(original).split()))), io.StringIO()
    records.puts(records.minaddr(), image)
    records.write_hex_file(text)
    return text.getvalue().encode()


def _with_signature_in(sig: str, unsigned: UnsignedImage) -> bytes:
    file = Contents(read_small(sig, "a signature"))
    with blaming(sig):
        return unsigned.with_signature(file.bare_value())


@click.command("image")
@click.argument("image")
@key_options.key("public, or to sign the private,")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON document.")
@click.option("--out", metavar="FILE", help="HSS and ML-DSA: add a signature, and write the image.")
@click.option("--sig", metavar="FILE", help="With --out: add this signature, made elsewhere.")
@click.option("--digest-out", metavar="FILE", help="Write the bytes that --sig must be made over.")
@force_option
def command(
    image: str,
    key: str,
    passphrase_file: str | None,
    as_json: bool,
    out: str | None,
    sig: str | None,
    digest_out: str | None,
    force: bool,
) -> None:
    """Check a firmware image of MCUboot's imgtool and print its version, or add a signature.

    IMAGE is binary or Intel HEX. The exit status is 0 for a good image, 1 for one that is altered
    or not signed with this key, and 2 for a file that is no whole image.
    """
    at_most_one({"--json": as_json, "--out": out, "--digest-out": digest_out})
    if sig is not None and out is None:
        raise click.UsageError("--sig needs --out")
    inputs = image, key, passphrase_file, sig
    check_inputs(*inputs)
    target = digest_out if out is None else out
    output = None if target is None else Output(target, *inputs, force=force)
    if out is not None and sig is None:
        private = key_options.read_private_key(key, passphrase_file)
        public = private.public_key
    else:
        public = key_options.read_public_key(key, passphrase_file)
    data = read_whole(image, "an image")
    with blaming(key, (InvalidKeyError,)), blaming(image, (FormatError, SignatureError)):
        if output is None:
            firmware = verify_firmware(public, _binary(data))
        else:
            unsigned = UnsignedImage(public, _binary(data))
    if output is None:
        text = json.dumps(asdict(firmware), indent=2) if as_json else _text(firmware)
        write_stdout(f"{text}\n".encode())
    elif out is None:
        output.write(unsigned.digest)
    elif sig is None:
        signature = key_options.operation(private, key, "sign", "sign")(unsigned.digest)
        output.write(_in_form_of(data, unsigned.with_signature(signature)))
    else:
        output.write(_in_form_of(data, _with_signature_in(sig, unsigned)))
    key_options.warn_of(public)
