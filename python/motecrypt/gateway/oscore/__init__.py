"""OSCORE (RFC 8613), and EDHOC's messages over CoAP."""
