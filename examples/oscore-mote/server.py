"""An aiocoap server that prints the motes' readings. motecrypt only reads the network's files.

Usage: python server.py IMAGE NETWORK_FOLDER PORT MOTE_ID...
Type "1 on" or "1 off" to switch the LED of mote 1.
"""

# mypy: disable-error-code="import-untyped, misc"

import asyncio
import sys

import aiocoap
import aiocoap.resource
import cbor2
from aiocoap.credentials import CredentialsMap
from aiocoap.oscore_sitewrapper import OscoreSiteWrapper

from motecrypt import Credential, Identity, Register

HOST = "127.0.0.1"
STATES = {"off": b"0", "on": b"1"}


def as_ccs(credential: Credential) -> dict[int, object]:
    return {14: cbor2.loads(credential.claims)}


def credentials_for(port: str, server: Identity, motes: list[Credential]) -> CredentialsMap:
    suite = {"suite": 2, "method": 3}
    own = {
        "own_cred_style": "by-key-id",
        "own_cred": as_ccs(server.credential()),
        "private_key": {1: 2, -1: 1, -4: server.key().to_bytes()},  # a COSE key on P-256
    }
    entries = {
        f":{mote.id}": {"edhoc-oscore": suite | {"peer_cred": as_ccs(mote)}} for mote in motes
    }
    credentials = CredentialsMap()
    credentials.load_from_dict(entries | {f"coap://{HOST}:{port}/*": {"edhoc-oscore": suite | own}})
    return credentials


class Readings(aiocoap.resource.Resource):
    def __init__(self) -> None:
        super().__init__()
        self.remotes: dict[str, object] = {}  # each mote's address, with its context

    async def render_post(self, request: aiocoap.Message) -> aiocoap.Message:
        if not request.remote.authenticated_claims:
            return aiocoap.Message(code=aiocoap.UNAUTHORIZED)
        mote = request.remote.authenticated_claims[0].removeprefix(":")
        self.remotes[mote] = request.remote
        print(f"mote {mote}: {int(request.payload)}", flush=True)
        return aiocoap.Message(code=aiocoap.CHANGED)


async def command(context: aiocoap.Context, remote: object, state: bytes) -> str:
    request = aiocoap.Message(code=aiocoap.PUT, uri_path=["led"], payload=state)
    request.remote = remote
    try:
        response = await context.request(request).response
    except aiocoap.error.Error as error:
        return f"failed: {error}"
    return f"{response.code}: {response.payload.decode(errors='replace')}"


async def main(image: str, network: str, port: str, *motes: str) -> None:
    register = Register(network)
    known = [register.credential(int(mote)) for mote in motes]
    credentials = credentials_for(port, Identity.load(image), known)
    site, readings = aiocoap.resource.Site(), Readings()
    site.add_resource(["readings"], readings)
    context = await aiocoap.Context.create_server_context(
        OscoreSiteWrapper(site, credentials),
        bind=(HOST, int(port)),
        server_credentials=credentials,
        transports=["oscore", "simplesocketserver"],
    )
    print("listening", flush=True)
    while line := await asyncio.to_thread(sys.stdin.readline):
        mote, _, state = line.strip().partition(" ")
        if mote in readings.remotes and state in STATES:
            answer = await command(context, readings.remotes[mote], STATES[state])
            print(f"mote {mote}: {answer}", flush=True)
        else:
            print("name a mote that has posted, and on or off", flush=True)
    await context.shutdown()


if __name__ == "__main__":
    if len(sys.argv) < 5:
        sys.exit(__doc__)
    asyncio.run(main(*sys.argv[1:]))
