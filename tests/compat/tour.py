"""Every command, run for real on the cheapest input that gives each of its JSON documents.

As a program it takes the whole tour in the current folder. It needs only what motecrypt does.
"""

import contextlib
import json
import shlex
import sys
from pathlib import Path

from motecrypt.cli.main import main

_SAMPLES = Path(__file__).with_name("samples")
FILES = {
    "signed.hex": (_SAMPLES / "imgtool.hex").read_text(),  # signed by imgtool 2.5.0
    "vendor.pub": (_SAMPLES / "imgtool.pub").read_text(),
    "message": "21.5 C",
    "passphrase": "open sesame\n",
    "readings.csv": "mote,epoch,value\n1,0,20.5\n2,0,21\n2,0,21\n1,1,19\n2,1,22\n",
}
_SMALL = "--board micaz --curve secp128r1 --op keygen"
_UNTIMED = "--board rv32imc --curve secp128r1 --op keygen"
_ALL_BLOCKS_BUT_ONE = (
    "--set product=auto --set square=auto --set reduction=auto --set inversion=divstep "
    "--set coordinates=jacobian"
)
_TABLE = "readings.csv --mote-column mote --epoch-column epoch --value-column value --scale 10"
_NETWORK = "--network net --passphrase-file passphrase"

# By title. What follows "->" is the exit status, where that is not 0.
KEYS = {
    "keygen": "keygen --out key.pem",
    "keygen rsa": "keygen --rsa 1024 --out rsa.pem",
    "pubkey": "pubkey key.pem --out pub.pem",
    "sign": "sign --key key.pem --out message.sig message",
    "verify": "verify --key pub.pem --sig message.sig message",
    "verify wrong": "verify --key pub.pem --sig message.sig readings.csv -> 1",
    "verify misused": "verify --key pub.pem --hash md5 -> 2",
    "signature": "signature message.sig --to raw --out message.raw",
    "encrypt": "encrypt --key pub.pem --out message.enc message",
    "decrypt": "decrypt --key key.pem --out message.out message.enc",
    "derive": "derive --key key.pem --peer pub.pem",
    "keygen ml-kem": "keygen --scheme ml-kem-512 --out kem.pem",
    "encapsulate": "encapsulate --key kem.pem --out kem.ct",
    "decapsulate": "decapsulate --key kem.pem kem.ct",
    "describe ml-kem": "describe kem.pem --json",
    "header": "header key.pem --out key.h",
    "describe ec": "describe key.pem --json",
    "describe rsa": "describe rsa.pem --json",
    "describe bytes": "describe message.sig --json",
    "image": "image --key vendor.pub signed.hex --json",
    "provision": f"provision {_NETWORK} --protect --count 2 --header network.h --json",
    "revoke": f"revoke {_NETWORK} 2 --json",
    "describe protected": "describe net/authority.pem --json",
}
REPORTS = {
    "bench": f"bench {_SMALL} --profile --json",
    "tune": f"tune {_SMALL} --vary comb_points=16,32 --pareto --header tuned.h --json",
    "audit": f"audit {_SMALL} --secrets 2 --json",
    "pair": "pair --board micaz --readings 1 --trace --json",
    "network": f"network {_TABLE} --variance --json",
}
WITHOUT_JSON = {
    "help": "--help",
    "version": "--version",
    "network plot": f"network {_TABLE} --variance --plot means.png",
    "study": f"study {_SMALL} --part blocks {_ALL_BLOCKS_BUT_ONE} --samples 1 --out study",
    "export": "export --board uno --config tuned.h --curve secp128r1 --format arduino --out a.zip",
    "bench absent": "bench --port absent -> 2",
    "demo": "demo message",
}
# Each has a few keys of its own, and costs a build of its own.
SLOW_REPORTS = {
    "bench rsa": "bench --board micaz --rsa 1024 --op rsa-public --json",
    "bench dh": "bench --board nrf52840 --dh 1024 --op dh-keygen --json",
    "bench untimed": f"bench {_UNTIMED} --profile --json",
    "bench elf": "bench --board micaz --elf marked.elf --json",
    "tune untimed": f"tune {_UNTIMED} --vary comb_points=16,32 --pareto --json",
    "audit leak": f"audit {_SMALL} --preset tinyecc-all --secrets 2 --json -> 1",
    "network avr": f"network {_TABLE} --curve secp160r1 --engine avr --json",
}


def take(stops):
    """By title, the document that each line with --json prints."""
    for name, text in FILES.items():
        Path(name).write_text(text)
    documents = {}
    for title, line in stops.items():
        words, _, status = line.partition("->")
        with Path("stdout").open("w") as out, contextlib.redirect_stdout(out):
            assert main(shlex.split(words)) == int(status or 0), line
        if "--json" in words:
            documents[title] = json.loads(Path("stdout").read_text())
    return documents


if __name__ == "__main__":
    take(KEYS | REPORTS | WITHOUT_JSON)
    print(json.dumps([getattr(module, "__file__", None) for module in list(sys.modules.values())]))
