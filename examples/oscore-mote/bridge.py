"""Carries datagrams between a mote's serial line and a UDP port of this computer. It has no keys.

Usage: python bridge.py PORT < SERIAL_PORT > SERIAL_PORT
"""

import socket
import sys
import threading
from contextlib import suppress

HOST = "127.0.0.1"


def to_mote(udp: socket.socket) -> None:
    while True:
        with suppress(ConnectionError):  # the server is not running
            print(udp.recv(2048).hex(), flush=True)


def main(port: str) -> None:
    udp = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
    udp.bind((HOST, 0))
    udp.connect((HOST, int(port)))
    threading.Thread(target=to_mote, args=[udp], daemon=True).start()
    for line in sys.stdin.buffer:
        with suppress(ValueError, ConnectionError):  # CoAP sends again what is lost
            udp.send(bytes.fromhex(line.decode()))


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
