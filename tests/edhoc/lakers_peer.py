"""Handshakes with lakers, another implementation. `ours` has `answer` and `export`."""

import lakers

BY_KEY_ID = lakers.CredentialTransfer.ByReference
BY_VALUE = lakers.CredentialTransfer.ByValue


def _same_keys(ours, theirs):
    """From label 24 on, where CBOR takes two bytes, lakers 0.6.2 derives other keys."""
    assert ours.export(23, 24, b"context") == bytes(theirs.edhoc_exporter(23, b"context", 24))


def lakers_initiates(ours, key, credential, our_credential, ead=(), transfer=BY_KEY_ID):
    theirs = lakers.EdhocInitiator()
    _, named, _ = theirs.parse_message_2(ours.answer(theirs.prepare_message_1(ead_1=list(ead))))
    found = lakers.credential_check_or_fetch(named, our_credential)
    theirs.verify_message_2(key, credential, found)
    third, _ = theirs.prepare_message_3(transfer, list(ead))
    theirs.process_message_4(ours.answer(third))
    _same_keys(ours, theirs)
    return theirs


def lakers_responds(ours, first, key, credential, our_credential, ead=(), transfer=BY_KEY_ID):
    theirs = lakers.EdhocResponder(key, credential)
    theirs.process_message_1(first)
    third = ours.answer(theirs.prepare_message_2(transfer, None, list(ead)))
    named, _ = theirs.parse_message_3(third)
    theirs.verify_message_3(lakers.credential_check_or_fetch(named, our_credential))
    assert ours.answer(theirs.prepare_message_4(list(ead))) == b""
    _same_keys(ours, theirs)
    return theirs
