"""`sign` and `verify` with --format cose."""

from pathlib import Path

import cbor2
import pytest

GOOD = b"The signature is good.\n"


@pytest.mark.parametrize("curve", ["secp256r1", "secp384r1", "ed25519"])
@pytest.mark.parametrize("text", ["", "--hex", "--base64"])
def test_a_message_holds_its_payload(tool, curve, text):
    tool(f"keygen --curve {curve} --out other")
    tool(f"sign --key other --format cose {text} --out signed message")
    verify = f"verify --key other --format cose {text}"
    assert tool(f"{verify} signed") == tool(f"{verify} --sig signed message") == GOOD
    assert tool(f"{verify} --out - signed") == Path("message").read_bytes()
    tool.fails(f"{verify} --sig signed pub", "signed: the message holds another payload", 1)
    tool.fails(f"verify --key pub --format cose {text} --out new signed", "signed: the ", 1)
    if text:
        tool.fails("verify --key other --format cose signed", f"it would verify with {text}")


def test_a_detached_payload_with_a_key_id_and_external_data(tool):
    tool("sign --key key --format cose --detached --key-id 0a0b --external ff --out sig message")
    assert cbor2.loads(Path("sig").read_bytes()).value[1:3] == ({4: b"\x0a\x0b"}, None)
    verify = "verify --key pub --format cose"
    assert tool(f"{verify} --external ff --sig sig message") == GOOD
    tool.fails(f"{verify} --sig sig message", "the signature is wrong", 1)
    tool.fails(f"{verify} --external ff sig", "payload is detached")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("sign --key key --out new --detached message", "--detached needs --format cose"),
        ("sign --key key --out new --format cose --hash sha1 message", "--hash does not go with"),
        ("sign --key key --out new --format cose --digest message", "--digest does not go with"),
        ("sign --key key --out new --format cose --key-id xy message", "--key-id"),
        ("sign --key koblitz --out new --format cose message", "takes a key on secp256r1"),
        ("verify --key pub --sig message --external 00 message", "--external needs --format cose"),
        ("verify --key pub --sig message --out new message", "--out needs --format cose"),
        ("verify --key pub message", "--sig"),
        ("verify --key pub --format cose message", "message: the message is not a COSE_Sign1"),
        ("verify --key pub --format cose --out message message", "also an input"),
    ],
)
def test_bad_usage(tool, line, cause):
    tool("keygen --curve secp256k1 --out koblitz")
    tool.fails(line, cause)
