"""JSON Web Keys against jwcrypto, OpenSSH's against ssh-keygen, and RSA-PSS against OpenSSL."""

import contextlib
import json
import subprocess
from pathlib import Path

import pytest
from asn1crypto import pem
from jwcrypto import jwk, jws

from motecrypt import InvalidKeyError, PrivateKey, PublicKey, parse_base64
from tests.rsa.reference import key_of
from tests.support import openssl


def read(name):
    return Path(name).read_bytes()


def words(line):
    return openssl.run(*line.split())


def ssh_keygen(line, *more):
    command = ["ssh-keygen", "-q", *line.split(), *more]
    return subprocess.run(command, capture_output=True, check=True).stdout


@pytest.mark.parametrize(
    "kind",
    [
        {"kty": "EC", "crv": "P-256"},
        {"kty": "EC", "crv": "secp256k1"},
        {"kty": "RSA", "size": 2048},
    ],
)
def test_json_web_keys_go_both_ways(tool, kind):
    theirs = jwk.JWK.generate(**kind)
    private, public = theirs.export_private(as_dict=True), theirs.export_public(as_dict=True)
    Path("private").write_text(json.dumps(private | {"kid": "mote 7", "key_ops": ["sign"]}))
    Path("set").write_text(json.dumps({"keys": [public]}, indent=1), "utf-16")
    Path("pem").write_bytes(theirs.export_to_pem(private_key=True, password=None))
    Path("note").write_text(f"The key:\n```json\n{json.dumps(public)}\n```\n")
    assert (
        tool("pubkey note")
        == tool("pubkey set")
        == tool("pubkey private")
        == theirs.export_to_pem()
    )
    assert tool("keygen --from-key private --out -") == read("pem")
    assert json.loads(tool("pubkey pem --jwk")) == public
    assert json.loads(PrivateKey.load("pem").to_jwk()) == private
    tool("keygen --from-key pem --jwk --out ours")
    assert (json.loads(read("ours")), Path("ours").stat().st_mode & 0o777) == (private, 0o600)
    assert json.loads(tool("describe --json set"))["container"] == "JWK"
    tool.fails("sign --key set --out sig message", "a private key is needed")
    tool.fails("sign --key key --out private message", "holds a key")


def test_a_json_web_signature_verifies(tool):
    theirs, token = jwk.JWK.generate(kty="EC", crv="P-256"), jws.JWS(b"21.5 C")
    token.add_signature(theirs, protected={"alg": "ES256"})
    signed, _, signature = token.serialize(compact=True).rpartition(".")
    key = PublicKey.parse(theirs.export_public())
    key.verify(parse_base64(signature), signed.encode(), format="raw")


@pytest.mark.parametrize("bits", [1024, 1031])
def test_an_rsa_key_with_d_alone(bits):
    key = key_of(bits)
    whole = json.loads(PrivateKey.parse(key.der).to_jwk())
    short = PrivateKey.parse(json.dumps({name: whole[name] for name in ("kty", "n", "e", "d")}))
    assert short.sign(b"") == openssl.run("dgst", "-sha256", "-sign", key.der)
    with pytest.raises(InvalidKeyError, match="do not belong together"):
        PrivateKey.parse(json.dumps({"kty": "RSA", "n": whole["n"], "e": "Aw", "d": whole["d"]}))


def test_a_bad_json_web_key_gets_its_cause_named(tool):
    good = jwk.JWK.from_pem(read("key")).export_private(as_dict=True)
    for document, cause in [
        (good | {"d": good["x"]}, "does not match"),
        (good | {"d": good["d"] + "!"}, '"d" is not base64url'),
        (good | {"x": 7}, '"x" is not base64url'),
        (good | {"crv": "P-521"}, "P-521 is not supported"),
        ({"kty": "EC", "crv": "P-256", "x": good["x"]}, 'no "y"'),
        ({"kty": "EC", "crv": "P-256", "x": good["x"], "y": good["x"]}, "not a point"),
        ({"kty": "oct", "k": good["d"]}, "kind 'oct'"),
        ({"kty": ["EC"]}, "not supported"),
        ({"keys": [good, good | {"kid": "2"}]}, "holds 2 keys"),
        (jwk.JWK.generate(kty="OKP", crv="Ed448").export_private(as_dict=True), "Ed448"),
        (jwk.JWK.generate(kty="OKP", crv="X448").export_public(as_dict=True), "X448"),
    ]:
        Path("bad").write_text(json.dumps(document))
        tool.fails("pubkey bad", cause)
        assert good["d"][:8] not in tool.attempt("pubkey bad").err
    Path("bad").write_text(json.dumps(good)[:-1])
    tool.fails("pubkey bad", "not valid JSON")
    tool.fails("keygen --curve secp160r1 --jwk --out new", "no name for secp160r1")


@pytest.mark.parametrize("kind", ["ecdsa -b 256", "rsa -b 1024"])
def test_openssh_keys(tool, monkeypatch, kind):
    ssh_keygen(f"-t {kind} -f id -C me@gateway -N", "")
    ssh_keygen("-s id -I mote id.pub")
    expected = ssh_keygen("-e -m PKCS8 -f id.pub")
    Path("rfc4716").write_bytes(ssh_keygen("-e -f id.pub"))
    Path("cr").write_bytes(read("rfc4716").replace(b"\n", b"\r"))
    Path("authorized").write_bytes(b'# motes\r\nno-pty,from="a" ' + read("id.pub"))
    for name in ("id", "id.pub", "id-cert.pub", "rfc4716", "cr", "authorized"):
        assert tool(f"pubkey {name}") == PublicKey.load(name).to_pem() == expected
        assert json.loads(tool(f"describe --json {name}"))["container"] == "OpenSSH"
        tool.fails(f"sign --key key --out {name} message", "holds a key")
    tool("sign --key id --out sig message")
    openssl.run("dgst", "-sha256", "-verify", expected, "-signature", "sig", "message")

    ssh_keygen("-p -a 2 -f id -N sesame -P", "")
    tool.fails("pubkey id", "needs a passphrase")
    assert json.loads(tool("describe --json id"))["protected"]
    for wrong in ("", "Sesame"):
        monkeypatch.setenv("MOTECRYPT_PASSPHRASE", wrong)
        tool.fails("pubkey id", "the passphrase is wrong")
    assert PrivateKey.load("id", "sesame").public_key.to_pem() == expected


def test_other_openssh_keys_are_named(tool, monkeypatch):
    monkeypatch.setenv("MOTECRYPT_PASSPHRASE", "sesame")
    ssh_keygen("-t ecdsa -b 521 -f wide -N", "")
    ssh_keygen("-t ecdsa -f chacha -a 1 -N sesame -Z chacha20-poly1305@openssh.com")
    Path("two").write_bytes(read("wide.pub") + read("chacha.pub"))
    for name, cause in {"wide": "secp521r1", "chacha": "chacha20", "two": "2 keys"}.items():
        tool.fails(f"pubkey {name}", cause)


def test_damage_to_an_openssh_key_gives_an_error_or_the_same_key(tool):
    ssh_keygen("-t ecdsa -f id -N", "")
    key, (label, _, data) = PublicKey.load("id.pub"), pem.unarmor(read("id"))
    for at in range(0, len(data), 7):
        for damaged in (data[:at], data[:at] + bytes([data[at] ^ 1]) + data[at + 1 :]):
            with contextlib.suppress(InvalidKeyError):
                assert PublicKey.parse(pem.armor(label, damaged)) == key


def pss_key(*limits):
    options = "".join(f" -pkeyopt rsa_pss_keygen_{limit}" for limit in limits)
    words(f"genpkey -algorithm RSA-PSS -pkeyopt bits:1024{options} -out pss")
    words("pkey -in pss -pubout -out pss.pub")


@pytest.mark.parametrize(
    ("hash_name", "limits"),
    [
        ("sha256", ["md:sha256", "mgf1_md:sha256", "saltlen:32"]),
        ("sha256", ["md:sha256", "mgf1_md:sha1", "saltlen:8"]),
        ("sha384", ["md:sha384", "mgf1_md:sha512", "saltlen:48"]),
        ("sha1", ["md:sha1"]),
    ],
)
def test_an_rsa_pss_key_brings_its_own_parameters(tool, hash_name, limits):
    pss_key(*limits)
    ours = f"--padding pss --hash {hash_name}"
    tool(f"sign --key pss {ours} --out sig message")
    words(f"dgst -{hash_name} -verify pss.pub -signature sig message")
    words(f"dgst -{hash_name} -sign pss -out sig message")
    tool(f"verify --key pss.pub {ours} --sig sig message")
    tool(f"verify --key pss.pub {ours} --salt-length auto --sig sig message")
    assert tool("pubkey pss") == read("pss.pub")
    assert PrivateKey.load("pss").to_pem() == read("pss")
    assert json.loads(tool("describe --json pss"))["hash"] == hash_name


def test_an_rsa_pss_key_does_nothing_else(tool):
    pss_key("md:sha256", "mgf1_md:sha256", "saltlen:32")
    sign = "sign --key pss --out sig message"
    for line, cause in {
        sign: "only with the padding pss",
        f"{sign} --padding pss --hash sha1": "only with the hash sha256",
        f"{sign} --padding pss --mgf1-hash sha1": "sha256 in MGF1",
        f"{sign} --padding pss --salt-length 31": "at least 32 bytes",
        "encrypt --key pss --out sealed message": "cannot encrypt",
        "decrypt --key pss --out plain message": "cannot decrypt",
        "pubkey pss --traditional": "PKCS#1",
        "pubkey pss --jwk": "JSON Web Key",
        "keygen --from-key pss --traditional --out new": "PKCS#1",
    }.items():
        tool.fails(line, cause)
    key = PrivateKey.load("pss")
    unbound = type(key)(key._envelope().key)
    assert unbound.public_key != key.public_key
    Path("sig").write_bytes(unbound.sign(read("message"), padding="pss", salt_length=31))
    line = "verify --key pss --padding pss --salt-length auto --sig sig message"
    tool.fails(line, "salt of 31 bytes is too short", 1)
    pss_key("md:sha224")
    tool.fails(f"{sign} --padding pss", "bound to the hash sha224")


def test_pss_with_another_hash_in_mgf1(tool):
    Path("rsa").write_bytes(key_of(1024).der)
    ours = "--key rsa --padding pss --mgf1-hash sha1"
    theirs = "dgst -sha256 -sigopt rsa_padding_mode:pss -sigopt rsa_mgf1_md:sha1"
    tool(f"sign {ours} --out sig message")
    words(f"{theirs} -prverify rsa -signature sig message")
    words(f"{theirs} -sign rsa -out sig message")
    tool(f"verify {ours} --salt-length auto --sig sig message")
    tool.fails("sign --key rsa --mgf1-hash sha1 --out sig message", "only with the padding pss")
