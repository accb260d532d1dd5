"""The example's simulated MICAz and an unmodified aiocoap server, on the loopback address.

The test carries lines between the serial port and the example's bridge. Simulated time stands still
whenever the server has the next move, so the outcome does not depend on the machine's speed.
"""

import os
import queue
import subprocess
import sys
import threading
from contextlib import ExitStack
from pathlib import Path

import pytest
from aiocoap import Message

from motecrypt.lab.builds.image import Image
from tests.oscore.ends import HUNG_SECONDS, free_port
from tests.packages.arduino import Arduino
from tests.packages.reader import shell
from tests.support.manual import snippets

BUILD, SERVER, BRIDGE = snippets("oscore.md", __file__)
EEPROM_BYTES = 4096


class Site:
    def __init__(self, folder, stack):
        self.folder, self.stack, self.port = folder, stack, free_port()
        self.events, self.printed = queue.Queue(), []
        self.from_mote, self.to_mote = [], []
        self.start_server()
        self.bridge = self._start(BRIDGE, "datagram")
        self.switch_on((folder / "network/images/mote-00001.bin").read_bytes())

    def _start(self, command, kind):
        path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
        process = subprocess.Popen(
            ["bash", "-c", f"exec {command}"],
            cwd=self.folder,
            env=os.environ | {"UDP": str(self.port), "PATH": path},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            bufsize=1,
        )

        def listen():
            for line in process.stdout:
                self.events.put((kind, line.strip()))
            self.events.put(("ended", process.wait()))

        listener = threading.Thread(target=listen)
        listener.start()
        self.stack.enter_context(process)
        self.stack.callback(listener.join)
        self.stack.callback(process.terminate)
        return process

    def start_server(self):
        self.server = self._start(SERVER, "printed")
        assert self.next_printed() == "listening"

    def stop_server(self):
        self.server.stdin.close()
        assert self.server.wait() == 0

    def switch_on(self, eeprom):
        self.mote = Arduino(
            "micaz", Image(self.folder / "mote.elf"), eeprom.ljust(EEPROM_BYTES, b"\xff")
        )

    def run_mote_until(self, wanted, lose=False):
        while True:
            line = self.mote.read_line()
            self.from_mote.append(message := Message.decode(bytes.fromhex(line)))
            if not lose:
                print(line, file=self.bridge.stdin)
            if wanted(message.code):
                return message

    def _take_event(self):
        """Gives the server's response, if that is what came. The mote answers a request at once."""
        kind, content = self.events.get(timeout=HUNG_SECONDS)
        if kind == "ended":
            assert content == 0
        elif kind == "printed":
            self.printed.append(content)
        else:
            self.to_mote.append(message := Message.decode(bytes.fromhex(content)))
            self.mote.send(content + "\n", baud=57_600)
            if message.code.is_request():
                self.run_mote_until(lambda code: code.is_response())
            elif message.code.is_response():
                return message
        return None

    def next_printed(self):
        while not self.printed:
            self._take_event()
        return self.printed.pop(0)

    def exchange(self):
        """The mote's next request, and the server's response."""
        request = self.run_mote_until(lambda code: code.is_request())
        while not ((response := self._take_event()) and response.token == request.token):
            pass
        return request, response

    def shake_hands(self):
        for _ in range(2):
            request, response = self.exchange()
            assert request.opt.uri_path == (".well-known", "edhoc")
            assert str(response.code) == "2.04 Changed"

    def reading(self, millivolts):
        self.mote.set_a0(millivolts)
        request, response = self.exchange()
        assert None not in (request.opt.oscore, response.opt.oscore)
        assert request.opt.uri_path == ()
        return self.next_printed()

    def command(self, text):
        """What the server prints, and how many requests that took."""
        before = len(self.to_mote)
        print(text, file=self.server.stdin)
        answer = self.next_printed()
        return answer, len({m.opt.oscore for m in self.to_mote[before:] if m.code.is_request()})


@pytest.fixture
def site(tmp_path):
    shell(BUILD, tmp_path)
    with ExitStack() as stack:
        yield Site(tmp_path, stack)


def test_a_micaz_posts_readings_and_takes_commands_through_restarts(site):
    site.shake_hands()
    assert site.reading(1000) == "mote 1: 204"
    assert site.command("1 on") == ("mote 1: 2.04 Changed: the LED is on", 1)
    assert site.reading(5000) == "mote 1: 1023"
    assert site.mote.free_ram > 200

    for _ in range(2):
        site.switch_on(site.mote.eeprom(EEPROM_BYTES))
        assert site.reading(1000) == "mote 1: 204"
        assert site.command("1 off") == ("mote 1: 2.04 Changed: the LED is off", 2)  # by Echo
        assert site.command("1 on") == ("mote 1: 2.04 Changed: the LED is on", 1)

    # The mote sends a lost request again.
    lost = site.run_mote_until(lambda code: code.is_request(), lose=True)
    assert site.reading(1000) == "mote 1: 204"
    assert site.from_mote[-1].payload == lost.payload

    numbered = {(m.opt.oscore, m.payload) for m in site.from_mote if m.opt.oscore}
    numbers = [option[1 : 1 + (option[0] & 7)] for option, _ in numbered]
    assert len(set(numbers)) == len(numbers) >= 7

    # A server that has lost the context gets a new handshake.
    site.stop_server()
    site.start_server()
    assert str(site.exchange()[1].code) == "4.01 Unauthorized"
    site.shake_hands()
    assert site.reading(5000) == "mote 1: 1023"
    assert site.command("1 off") == ("mote 1: 2.04 Changed: the LED is off", 1)
