"""The keys and objects that examples take their arguments from."""

import ctypes
import hashlib
import random
from functools import cache, cached_property

from motecrypt.gateway.provision.authority import Authority
from motecrypt.lab.rsa_keys import pkcs1_der, seeded_key
from tests.arguments.stage import Stage, layout
from tests.rsa.reference import sequence
from tests.store.chips import change, header
from tests.support import imgtool

TEXT = b"twenty bytes of text"
SEED = bytes(range(32))
RSA_KEY = seeded_key(1024, 0)
OWN_ID, PEER_ID = 1, 2
COAP_REQUEST, COAP_RESPONSE = b"\x40\2id\xb1r\xff" + TEXT, b"\x60\x44id\xff" + TEXT

_POINTER, _SIZE = ctypes.c_void_p, ctypes.c_size_t
_FIND = ctypes.CFUNCTYPE(ctypes.c_uint8, _POINTER, _POINTER, _SIZE, _POINTER, _POINTER, _SIZE)

# What a parameter of this type is, unless its example says otherwise.
DEFAULTS = {
    "const mote_curve *": "&mote_curve_secp160r1",
    "const mote_curve_ops *": "&mote_curve_secp160r1_all",
    "const mote_named_curve *": "&mote_curve_secp160r1_named",
    "const mote_block_cipher *": "&mote_aes128",
    "const mote_elgamal_ops *": "&mote_curve_secp160r1_elgamal_all",
    "const mote_identity_ops *": "&mote_curve_secp256r1_credential",
    "const mote_dh_group *": "&mote_dh_dh1024_160",
    "const mote_dh_ops *": "&mote_dh_dh1024_160_all",
    "const mote_hash *": "&mote_sha256",
    "const mote_rng *": "rng",
    "const mote_nvm *": "storage",
    "const mote_paged_flash *": "used_flash",
    "const mote_ec_secret *": "secret",
    "const mote_ec_public *": "public",
    "const mote_ec_table *": "table",
    "const mote_x25519_secret *": "x25519_secret",
    "const mote_x25519_public *": "x25519_public",
    "const mote_ed25519_secret *": "ed25519_secret",
    "const mote_ed25519_public *": "ed25519_public",
    "const mote_elgamal_ciphertext *": "elgamal",
    "const mote_elgamal_sum *": "elgamal_sum",
    "const mote_rsa_secret *": "rsa_secret",
    "const mote_rsa_public *": "rsa_public",
    "const mote_dh_secret *": "dh_secret",
    "const mote_peds_config *": "peds_config",
    "const mote_ecies_options *": "ecies_options",
    "const mote_cose *": "cose",
    "const mote_ccm *": "ccm",
    "const mote_aead *": "&mote_aes128_ccm",
    "const mote_aead_params *": "ccm",
    "const mote_edhoc_config *": lambda scene: scene.edhoc_config(OWN_ID, PEER_ID),
    "const mote_pairing_config *": "pairing_config",
    "const mote_link *": "link",
    "const uint8_t *": TEXT,
    "const void *": TEXT,
}


@cache
def network():
    """An authority, and the identities of two motes by their ids."""
    source = random.Random(1).randbytes
    authority = Authority.generate(source)
    return authority, {id_: authority.issue(id_, source) for id_ in (OWN_ID, PEER_ID)}


class Scene(Stage):
    """Each thing is made when an example first names it."""

    def default(self, parameter):
        return self.value(DEFAULTS[parameter.type]) if parameter.is_pointer else 0

    # Keys.

    @cached_property
    def secret(self):
        return self.run("ec_secret_import")["key"]

    @cached_property
    def public(self):
        return self.run("ec_public_from_secret_with")["public_key"]

    @cached_property
    def table_size(self):
        return 5 * self.size_of("mote_ec_table_slot")

    @cached_property
    def table(self):
        return self.run("ec_table_build_with", room_size="table_size")["table"]

    @cached_property
    def x25519_secret(self):
        return self.run("x25519_secret_import", bytes=SEED)["key"]

    @cached_property
    def x25519_public(self):
        return self.run("x25519_public_from_secret")["public_key"]

    @cached_property
    def ed25519_secret(self):
        return self.run("ed25519_secret_import", bytes=SEED)["key"]

    @cached_property
    def ed25519_public(self):
        return self.run("ed25519_public_from_secret")["public_key"]

    rsa_der = pkcs1_der(RSA_KEY)
    rsa_modulus = RSA_KEY.public_key().public_numbers().n.to_bytes(128)
    rsa_public_der = sequence(int.from_bytes(rsa_modulus), 65537)

    @cached_property
    def rsa_secret(self):
        return self.run("rsa_secret_import_der", der="rsa_der")["key"]

    @cached_property
    def rsa_public(self):
        return self.run("rsa_public_import_der", der="rsa_public_der")["key"]

    @cached_property
    def dh_secret(self):
        return self.run("dh_secret_import")["key"]

    # COSE_Sign1.

    @cached_property
    def p256_secret(self):
        return self.run("ec_secret_import", curve="&mote_curve_secp256r1", bytes=SEED)["key"]

    @cached_property
    def p256_public(self):
        values = {"ops": "&mote_curve_secp256r1_all", "key": "p256_secret"}
        return self.run("ec_public_from_secret_with", **values)["public_key"]

    @cached_property
    def cose(self):
        return self.structure("mote_cose", payload=TEXT, key_id=b"id")

    es256_message = cached_property(lambda self: self.output("cose_es256_sign", key="p256_secret"))
    es256_parsed = cached_property(lambda self: self.parsed(self.es256_message))
    eddsa_parsed = cached_property(lambda self: self.parsed(self.output("cose_eddsa_sign")))

    def parsed(self, message):
        return self.run("cose_parse", message=message)["cose"]

    # HPKE, in the base mode.

    def hpke_config(self, kem, **keys):
        aead = "&mote_hpke_chacha20_poly1305"
        return self.structure(f"mote_hpke_{kem}_config", aead=aead, info=b"info", **keys)

    @cached_property
    def hpke_p256_keys(self):
        keys = self.run("ec_keygen_with", ops="&mote_curve_secp256r1_all")
        return {"recipient": keys["public_key"], "key": keys["key"]}

    hpke_p256_sending = cached_property(
        lambda self: self.hpke_config("p256", recipient=self.hpke_p256_keys["recipient"])
    )
    hpke_p256_receiving = cached_property(
        lambda self: self.hpke_config("p256", **self.hpke_p256_keys)
    )
    hpke_x25519_sending = cached_property(
        lambda self: self.hpke_config("x25519", recipient="x25519_public")
    )
    hpke_x25519_receiving = cached_property(
        lambda self: self.hpke_config("x25519", recipient="x25519_public", key="x25519_secret")
    )

    @cached_property
    def hpke_p256_enc(self):
        return self.run("hpke_p256_sender", config="hpke_p256_sending", size=65)["out"].raw

    @cached_property
    def hpke_setup(self):
        return self.run("hpke_x25519_sender", config="hpke_x25519_sending", size=32)

    hpke_x25519_enc = property(lambda self: self.hpke_setup["out"].raw)
    hpke_sender = property(lambda self: self.hpke_setup["context"])

    @cached_property
    def hpke_recipient(self):
        values = {"config": "hpke_x25519_receiving", "enc": "hpke_x25519_enc"}
        return self.run("hpke_x25519_recipient", **values)["context"]

    # Firmware images.

    @cached_property
    def ecdsa_slot(self):
        """On the usual curve of these tests, which imgtool lacks."""
        signed, records = imgtool.split(imgtool.sample("ecdsa-p256"))
        named = hashlib.sha256(self.output("ec_public_export_spki_with")).digest()
        raw = self.output("ecdsa_sign_with", message=signed)
        signature = self.output("ecdsa_to_der", signature=raw)
        return self.slot(signed + imgtool.area([records[0], (0x01, named), (0x22, signature)]))

    ed25519_slot = cached_property(lambda self: self.slot(imgtool.sample("ed25519")))
    pure_slot = cached_property(lambda self: self.slot(imgtool.sample("ed25519", pure=True)))
    rsa_slot = cached_property(lambda self: self.slot(imgtool.sample("rsa-2048")))

    @cached_property
    def firmware_ed25519_key(self):
        der = imgtool.spki(imgtool.key_of("ed25519"))
        return self.run("ed25519_public_import_spki", der=der)["key"]

    @cached_property
    def firmware_rsa_key(self):
        der = imgtool.spki(imgtool.key_of("rsa-2048"))
        return self.run("rsa_public_import_spki", der=der)["key"]

    # Objects with a state.

    @cached_property
    def drbg(self):
        return self.run("drbg_seed")["drbg"]

    @cached_property
    def elgamal(self):
        return self.run("elgamal_encrypt_with", value=7)["out"]

    @cached_property
    def mask(self):
        return self.run("elgamal_prepare_with")["mask"]

    @cached_property
    def elgamal_sum(self):
        return self.run("elgamal_sum_init_with elgamal_sum_add")["sum"]

    @cached_property
    def ecies_options(self):
        return self.structure("mote_ecies_options", kdf_info=b"kdf", mac_info=b"mac")

    @cached_property
    def ccm(self):
        members = {"key": TEXT[:16], "nonce": TEXT[:13], "associated": TEXT, "tag_length": 8}
        return self.structure("mote_ccm", **members)

    # Storage and the network.

    @cached_property
    def erased(self):
        return self.memory(b"\xff" * 1024)

    @cached_property
    def record(self):
        return self.run("nvm_save", nvm="erased")["nvm"]

    @cached_property
    def storage(self):
        return self.memory(network()[1][OWN_ID].image)

    @cached_property
    def used_flash(self):
        bank = header(4, 40, 256, 1) + bytes(64) + change(0, b"news")
        return self.flash(bank.ljust(512, b"\xff"), page_bytes=256)

    @cached_property
    def paged(self):
        return self.run("paged_nvm_open", size=40)["paged"]

    @cached_property
    def generator(self):
        return self.run("stored_rng_start")["generator"]

    @property
    def credential(self):
        return network()[1][PEER_ID].credential("secp256r1").encoded

    @property
    def revocation_list(self):
        return network()[0].revocation_list([7, 8], sequence=1)

    @cached_property
    def peds_config(self):
        ops = DEFAULTS["const mote_elgamal_ops *"]
        members = {"reader": "public", "rng": "rng", "high": 100, "members": 2, "squares": True}
        return self.structure("mote_peds_config", ops=ops, **members)

    @cached_property
    def peds_storage(self):
        return self.run("peds_provision", nvm="erased", key=TEXT[:16])["nvm"]

    @cached_property
    def member(self):
        return self.run("peds_member_load", nvm="peds_storage")["member"]

    @cached_property
    def head(self):
        return self.run("peds_head_open")["head"]

    @cached_property
    def peds_record(self):
        return self.output("peds_head_open peds_head_close")

    @cached_property
    def store(self):
        return self.run("peds_store_init", room_size=400)["store"]

    def new_link(self, address):
        return self.run("link_init", cipher="&mote_link_ccm", address=address, capacity=2)["link"]

    def keyed_link(self, address, peer):
        link = self.run("link_load", link=self.new_link(address), nvm=self.memory(b"\xff" * 1024))
        values = {"link": link["link"], "peer": peer, "material": bytes(range(32))}
        return self.run("link_stage link_commit", **values)["link"]

    @cached_property
    def link(self):
        return self.keyed_link(OWN_ID, PEER_ID)

    @cached_property
    def spread_table(self):
        values = {"link": self.new_link(OWN_ID), "nvm": "erased", "size": 1024, "peer": PEER_ID}
        return self.run("link_load_spread link_stage", material=bytes(32), **values)["nvm"]

    @cached_property
    def frame(self):
        return self.output("link_seal", link=self.keyed_link(PEER_ID, OWN_ID), peer=OWN_ID)

    def edhoc_config(self, own, peer):
        identities = network()[1]
        known = identities[peer].credential("secp256r1").claims

        def find(_context, out, _size, length, *_key_id):
            ctypes.memmove(out, known, len(known))
            _SIZE.from_address(length).value = len(known)
            return 0

        key = self.run("identity_secret_with", storage=self.memory(identities[own].image))["key"]
        members = {"credential": identities[own].credential("secp256r1").encoded, "key": key}
        members |= {"rng": "rng", "find": _FIND(find), "connection_id": b"id"}
        return self.structure("mote_edhoc_config", **members)

    @cached_property
    def initiator(self):
        return self.run("edhoc_start", role="&mote_edhoc_role_initiator")["session"]

    @cached_property
    def responder(self):
        config = self.edhoc_config(PEER_ID, OWN_ID)
        return self.run("edhoc_start", role="&mote_edhoc_role_responder", config=config)["session"]

    @cached_property
    def message_1(self):
        return self.output("edhoc_write", session="initiator")

    @cached_property
    def established(self):
        answer = self.output("edhoc_read edhoc_write", session="responder", message="message_1")
        return self.run("edhoc_read edhoc_write", session="initiator", message=answer)["session"]

    @cached_property
    def edhoc_choice(self):
        config = self.edhoc_config(OWN_ID, PEER_ID)
        return self.structure("mote_edhoc_choice", suite="&mote_edhoc_suite_3", config=config)

    @cached_property
    def offered_another_suite(self):
        choices = self.buffer(self.edhoc_choice.raw * 2, aligned=True)
        second = (layout("mote_edhoc_choice") * 2).from_buffer(choices)[1]
        second.suite = ctypes.cast(self.value("&mote_edhoc_suite_2"), _POINTER)
        values = {"role": "&mote_edhoc_role_initiator", "choices": choices, "choice_count": 2}
        session = self.run("edhoc_start_with edhoc_write", **values)["session"]
        assert self.library.mote_edhoc_read(session, b"\2\2", 2) == "REFUSED"
        return session

    @cached_property
    def refused_initiator(self):
        assert self.message_1
        assert self.library.mote_edhoc_read(self.initiator, b"\2\2", 2) == "REFUSED"
        return self.initiator

    @cached_property
    def compact_secret(self):
        return self.run("identity_secret_with", ops="&mote_curve_sect163k1_identity")["key"]

    def new_exchange(self, address, peer):
        return self.run("exchange_start exchange_step", address=address, peer=peer)["exchange"]

    @cached_property
    def offered(self):
        return self.new_exchange(OWN_ID, PEER_ID)

    @cached_property
    def peer_exchange(self):
        return self.new_exchange(PEER_ID, OWN_ID)

    @cached_property
    def peer_offer(self):
        return self.output("exchange_offer", exchange="peer_exchange")

    @cached_property
    def agreed(self):
        offers = self.output("exchange_offer", exchange="offered"), self.peer_offer
        for exchange, offer in zip(("peer_exchange", "offered"), offers, strict=True):
            self.run("exchange_accept exchange_step", exchange=exchange, offer=offer)
        return self.offered

    @property
    def peer_confirmation(self):
        assert self.agreed
        return self.output("exchange_confirmation", exchange="peer_exchange")

    @cached_property
    def pairing_config(self):
        return self.structure("mote_pairing_config", link="link", rng="rng", storage="storage")

    @cached_property
    def pairing(self):
        return self.run("pairing_init_ecdh")["pairing"]

    @cached_property
    def pairing_packet(self):
        config = self.structure("mote_pairing_config", link=self.new_link(PEER_ID), rng="rng")
        caller = self.run("pairing_init_ecdh pairing_request", config=config, peer=OWN_ID)[
            "pairing"
        ]
        for _ in range(10):
            event = self.run("pairing_step", pairing=caller)["event"]
            view = layout("mote_pairing_event").from_buffer(event)
            if view.length:
                return event.raw[type(view).packet.offset :][: view.length]
        raise AssertionError("it sends nothing")

    # OSCORE.

    @cached_property
    def established_apart(self):
        """With two connection ids that differ."""
        layout("mote_edhoc_config").from_buffer(
            config := self.edhoc_config(OWN_ID, PEER_ID)
        ).connection_id_length = 1
        self.initiator = self.run("edhoc_start", role="&mote_edhoc_role_initiator", config=config)[
            "session"
        ]
        return self.established

    def oscore_params(self, own, peer):
        members = {"secret": SEED, "salt": TEXT, "id_context": b"context", "single_use": True}
        return self.structure("mote_oscore_params", sender_id=own, recipient_id=peer, **members)

    def new_oscore(self, own, peer):
        return self.run("oscore_derive", params=self.oscore_params(own, peer))["context"]

    oscore_client = cached_property(lambda self: self.new_oscore(b"c", b"s"))
    oscore_server = cached_property(lambda self: self.new_oscore(b"s", b"c"))

    @cached_property
    def oscore_storage(self):
        return self.run("oscore_store", context="oscore_server", nvm="erased")["nvm"]

    @cached_property
    def oscore_restarted(self):
        return self.run("oscore_load", nvm="oscore_storage")["context"]

    @cached_property
    def oscore_asked(self):
        return self.run("oscore_protect_request", context="oscore_client", message=COAP_REQUEST)[
            "exchange"
        ]

    @cached_property
    def oscore_request(self):
        return self.output(
            "oscore_protect_request", context=self.new_oscore(b"c", b"s"), message=COAP_REQUEST
        )

    @cached_property
    def oscore_served(self):
        return self.run(
            "oscore_unprotect_request", context="oscore_server", message="oscore_request"
        )["exchange"]

    @cached_property
    def oscore_response(self):
        values = {"exchange": "oscore_served", "context": "oscore_server"}
        return self.output("oscore_protect_response", message=COAP_RESPONSE, **values)
