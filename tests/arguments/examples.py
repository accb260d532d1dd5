"""One good use of every public function. trial.py explains how they are read."""

from tests.arguments.scene import COAP_REQUEST, COAP_RESPONSE, OWN_ID, PEER_ID, SEED, TEXT
from tests.arguments.trial import Example
from tests.hpke import pq_arguments as hpke_pq
from tests.mlkem import arguments as mlkem
from tests.pqsig.arguments import signed_cose, signed_image, signed_sources
from tests.support.ec import COMPRESSED, RAW, RAW_LE, UNCOMPRESSED

EXAMPLES = {}
# Inputs of these names are good at other lengths too.
ANY_LENGTH = "data message salt secret info label noise extra entropy plaintext payload context"


def add(calls, optional="", any_length="", borrowed="", null="NULL", **values):
    """Alternatives, with commas between them, share the other arguments."""
    for script in calls.split(","):
        names = [f"mote_{call}" for call in script.split()]
        lists = (f"length {optional}", f"{ANY_LENGTH} {any_length}", borrowed)
        key = names[0] if names[0] not in EXAMPLES else names[-1]
        EXAMPLES[key] = Example(names, values, *(tuple(text.split()) for text in lists), null)


def job(starts, family, twin, finish=None, optional="", **values):
    """It takes the arguments of its blocking twin, and must give the same."""
    like = EXAMPLES[f"mote_{twin}"]
    calls = *starts.split(), f"{family}_step", f"{finish or family}_finish"
    names = [f"mote_{call}" for call in calls]
    lists = (*like.optional, *optional.split()), like.any_length, like.borrowed, like.null
    EXAMPLES[names[0]] = Example(names, like.values | values, *lists, twin=like)


def output_of(calls, **values):
    return lambda scene: scene.output(calls, **values)


def probed(name):
    """A size that only a macro gives."""
    return lambda scene: scene.library.size_of(name)


# Small things.
add("status_text", status=12, size=64)
add("build_text", size=96)
add("build_preset, build_kernels, build_multiplier, build_assumes_cache")
add("wipe", optional="memory")
add("hex_encode", any_length="bytes", size=41)
add("hex_decode", any_length="text", text=TEXT.hex().encode())
add("hash_bytes, curve_field_bytes, curve_order_bytes, curve_of, dh_bytes, rsa_bits, rsa_public_of")

# Hashes and ciphers.
add("digest, hkdf, hkdf_extract, x963_kdf")
add("hmac, hkdf_expand", any_length="key")
add(
    "hash_start hash_update hash_finish, sha512_start sha512_update sha512_finish",
    null="NULL STATE",
)
add("sha3", kind=1)
add("shake128, shake256")
add("sha3_start sha3_update sha3_finish", null="NULL STATE", kind=3)
add("shake128_start shake_update shake_read", null="NULL STATE")
add("shake256_start shake_update shake_read", null="NULL STATE")
add("hmac_start hmac_update hmac_finish", any_length="key", null="NULL STATE")
add(
    "hmac_start hmac_update hmac_verify",
    any_length="key tag",
    null="NULL STATE",
    tag=output_of("hmac"),
)
add("x963_start x963_read", borrowed="secret info", null="NULL STATE")
add("drbg_seed")
add("drbg_reseed, drbg_generate, drbg_fill", drbg="drbg")
add("ccm_encrypt")
add("ccm_decrypt", ciphertext=output_of("ccm_encrypt"))
add("aead_seal")
add("aead_open", ciphertext=output_of("aead_seal"))
add("block_encrypt", any_length="blocks", key=SEED[:16], blocks=SEED)
add("ctr_start ctr_crypt", key=SEED[:16], counter=SEED[16:])
add("cmac, cmac_start cmac_update cmac_finish", key=SEED[:16])
add(
    "cmac_start cmac_update cmac_verify",
    any_length="tag",
    key=SEED[:16],
    tag=output_of("cmac", key=SEED[:16]),
)

# Curve keys.
add("ec_keygen_with, ec_public_from_secret_with, ec_secret_export, ec_public_export")
add("ec_secret_import, ec_secret_reduce", any_length="bytes")
add("ec_public_import_with", bytes=output_of("ec_public_export", format=COMPRESSED))
add("ec_public_import_uncompressed", bytes=output_of("ec_public_export", format=UNCOMPRESSED))
add("ec_public_import_raw", bytes=output_of("ec_public_export", format=RAW))
add("ec_public_import_raw_le", bytes=output_of("ec_public_export", format=RAW_LE))
add("ec_table_build_with", borrowed="room", room_size="table_size")
add("ec_public_from_table")
job("ec_keygen_start_with", "ec_keygen", "ec_keygen_with")
job(
    "ec_keygen_start_from_secret_with",
    "ec_keygen",
    "ec_public_from_secret_with",
    optional="key_out",
)
job("ec_import_start_with", "ec_import", "ec_public_import_with")
job("ec_table_start_with", "ec_table", "ec_table_build_with")

# Agreement.
add("ecdh_with, ecdh_cofactor_with, ecmqv_with, ecmqv_send_with, ecmqv_receive_with")
job("ecdh_start_with", "ecdh", "ecdh_with")
job("ecdh_cofactor_start_with", "ecdh", "ecdh_cofactor_with")
job("ecmqv_start_with", "ecmqv", "ecmqv_with")

# Signatures.
SIGNED, SIGNED_DIGEST = output_of("ecdsa_sign_with"), output_of("ecdsa_sign_digest_with")
DER = output_of("ecdsa_to_der", signature=SIGNED)
add("ecdsa_sign_with, ecdsa_sign_digest_with, schnorr_sign_with", "rng", any_length="digest")
add("ecdsa_verify_with, ecdsa_table_verify_with, ecdsa_make_low_s, ecdsa_to_der", signature=SIGNED)
add(
    "ecdsa_verify_digest_with, ecdsa_table_verify_digest_with",
    any_length="digest",
    signature=SIGNED_DIGEST,
)
add("ecdsa_from_der", der=DER)
add("ecdsa_der_length", any_length="slot", slot=DER)
add("schnorr_verify_with", signature=output_of("schnorr_sign_with"))
job("ecdsa_sign_start_with", "ecdsa_sign", "ecdsa_sign_digest_with")
job("ecdsa_verify_start_with", "ecdsa_verify", "ecdsa_verify_digest_with")
job("ecdsa_table_verify_start_with", "ecdsa_verify", "ecdsa_table_verify_digest_with")
job("schnorr_sign_start_with", "schnorr_sign", "schnorr_sign_with")
job("schnorr_verify_start_with", "schnorr_verify", "schnorr_verify_with")

# X25519 and Ed25519.
add("x25519_keygen, x25519")
add("ed25519_keygen", "public_key")
for scheme in ("x25519", "ed25519"):
    add(f"{scheme}_public_from_secret, {scheme}_secret_export, {scheme}_public_export")
    add(f"{scheme}_secret_import", bytes=SEED)
    add(f"{scheme}_public_import", bytes=output_of(f"{scheme}_public_export"))
    job(f"{scheme}_keygen_start", f"{scheme}_keygen", f"{scheme}_keygen")
for scheme, values in ("ed25519", {}), ("ed25519ph", {"digest": 2 * SEED}):
    add(f"{scheme}_sign", "rng", **values)
    add(f"{scheme}_verify", signature=output_of(f"{scheme}_sign", **values), **values)
    job(f"{scheme}_sign_start", "ed25519_sign", f"{scheme}_sign")
job("x25519_start", "x25519", "x25519")
job(
    "x25519_keygen_start_from_secret",
    "x25519_keygen",
    "x25519_public_from_secret",
    optional="key_out",
)
job(
    "ed25519_keygen_start_from_seed",
    "ed25519_keygen",
    "ed25519_secret_import",
    optional="public_key",
)
job("ed25519_import_start", "ed25519_import", "ed25519_public_import")
job("ed25519_verify_start ed25519_verify_update", "ed25519_verify", "ed25519_verify")
job("ed25519ph_verify_start", "ed25519_verify", "ed25519ph_verify")

# COSE_Sign1.
add("cose_parse", borrowed="message", any_length="message", message="es256_message")
for name, family, key in ("es256", "ecdsa", "p256_"), ("eddsa", "eddsa", "ed25519_"):
    add(f"cose_{name}_sign", "rng", key=f"{key}secret")
    add(f"cose_{name}_verify", key=f"{key}public", cose=f"{name}_parsed")
    job(f"cose_{name}_sign_start", f"cose_{family}", f"cose_{name}_sign")
job("cose_es256_verify_start", "ecdsa_verify", "cose_es256_verify")
job("cose_eddsa_verify_start", "ed25519_verify", "cose_eddsa_verify")

# ECIES.
for profile in ("ecies", "ecies_legacy"):
    add(f"{profile}_encrypt_with, {profile}_table_encrypt_with", "options")
    sealed = output_of(f"{profile}_encrypt_with")
    add(f"{profile}_decrypt_with", null="NULL TAG", ciphertext=sealed, expected_length=len(TEXT))
    for operation in ("encrypt", "table_encrypt", "decrypt"):
        job(f"{profile}_{operation}_start_with", "ecies", f"{profile}_{operation}_with")
add("ecies_custom_encrypt_with", "options")
add("ecies_custom_decrypt_with", null="NULL TAG", ciphertext=output_of("ecies_custom_encrypt_with"))
for operation in ("encrypt", "decrypt"):
    job(f"ecies_custom_{operation}_start_with", "ecies", f"ecies_custom_{operation}_with")

# HPKE.
add("hpke_seal", any_length="associated", context="hpke_sender")
add(
    "hpke_open",
    any_length="associated",
    context="hpke_recipient",
    ciphertext=lambda scene: scene.output("hpke_seal", context=scene.hpke_sender),
)
add("hpke_export", context="hpke_sender")
for kem, enc_bytes in (("hpke_p256", 65), ("hpke_x25519", 32)):
    sending, receiving = ({"config": f"{kem}_{side}"} for side in ("sending", "receiving"))
    add(f"{kem}_seal", any_length="associated", **sending)
    add(
        f"{kem}_open",
        any_length="associated",
        sealed=output_of(f"{kem}_seal", **sending),
        **receiving,
    )
    add(f"{kem}_sender", size=enc_bytes, **sending)
    add(f"{kem}_recipient", enc=f"{kem}_enc", **receiving)
    for side in ("sender", "recipient"):
        job(f"{kem}_{side}_start", kem, f"{kem}_{side}")
add("selftest_gcm, selftest_chacha20_poly1305")

# HPKE's post-quantum KEMs.
add("hpke_pq_seal", any_length="associated", **hpke_pq.sending("mlkem768"))
add("hpke_pq_open", any_length="associated", **hpke_pq.opening("mlkem768"))
add("hpke_pq_sender", **hpke_pq.sending("xwing"))
add("hpke_pq_recipient", **hpke_pq.opening("xwing"))
for side in ("sender", "recipient"):
    job(f"hpke_pq_{side}_start", "hpke_pq", f"hpke_pq_{side}")
add("xwing_keygen", public_key=hpke_pq.sink(1216))
add("xwing_keygen_from_seed", public_key=hpke_pq.sink(1216), seed=SEED)
job("xwing_keygen_start", "xwing_keygen", "xwing_keygen")
job("xwing_keygen_start_from_seed", "xwing_keygen", "xwing_keygen_from_seed", optional="out")

# ElGamal.
add("elgamal_encrypt_with, elgamal_table_encrypt_with", value=7)
add("elgamal_prepare_with, elgamal_table_prepare_with, elgamal_add_with, elgamal_subtract_with")
add("elgamal_encrypt_prepared_with, elgamal_rerandomize_with", value=7, mask="mask")
add("elgamal_scale_with", factor=-300)
add("elgamal_sum_init_with elgamal_sum_total", null="NULL STATE")
add("elgamal_sum_add, elgamal_sum_subtract", sum="elgamal_sum")
add("elgamal_sum_total")
add("elgamal_export", format=COMPRESSED)
add("elgamal_import_with", format=COMPRESSED, bytes=output_of("elgamal_export", format=COMPRESSED))
for operation in ("encrypt", "table_encrypt", "encrypt_prepared", "scale", "import"):
    job(f"elgamal_{operation}_start_with", "elgamal", f"elgamal_{operation}_with")
for operation in ("prepare", "table_prepare"):
    job(
        f"elgamal_{operation}_start_with", "elgamal", f"elgamal_{operation}_with", "elgamal_prepare"
    )
job("elgamal_sum_total_start", "elgamal", "elgamal_sum_total")

# RSA and Diffie-Hellman, each in the least workspace that it takes.
PUBLIC = {"work_size": probed("rsa_public_work"), "digest": bytes(range(32)), "salt_length": 20}
SECRET = PUBLIC | {"work_size": probed("rsa_secret_work")}
add("rsa_public_import", any_length="n", borrowed="n", n="rsa_modulus", e=3)
add("rsa_public_import_der", borrowed="der", der="rsa_public_der")
add("rsa_secret_import_der", borrowed="der", der="rsa_der")
for padding in ("pkcs1", "pss"):
    for form in ("", "_digest"):
        add(f"rsa_{padding}_sign{form}", "rng" if padding == "pkcs1" else "", **SECRET)
        signature = output_of(f"rsa_{padding}_sign{form}", **SECRET)
        add(f"rsa_{padding}_verify{form}", signature=signature, **PUBLIC)
    for operation in ("sign", "verify"):
        job(
            f"rsa_{padding}_{operation}_start",
            f"rsa_{operation}",
            f"rsa_{padding}_{operation}_digest",
        )
add("rsa_oaep_encrypt", **PUBLIC)
add("rsa_oaep_decrypt", "rng", ciphertext=output_of("rsa_oaep_encrypt", **PUBLIC), **SECRET)
job("rsa_oaep_encrypt_start", "rsa_encrypt", "rsa_oaep_encrypt")
job("rsa_oaep_decrypt_start", "rsa_decrypt", "rsa_oaep_decrypt")
SHA1 = {"mgf1_hash": "&mote_sha1"}
add("rsa_oaep_mgf1_encrypt", **PUBLIC, **SHA1)
ciphertext = output_of("rsa_oaep_mgf1_encrypt", **PUBLIC, **SHA1)
add("rsa_oaep_mgf1_decrypt", "rng", ciphertext=ciphertext, **SECRET, **SHA1)
add("rsa_pss_mgf1_sign_digest", **SECRET, **SHA1)
signature = output_of("rsa_pss_mgf1_sign_digest", **SECRET, **SHA1)
add("rsa_pss_mgf1_verify_digest", signature=signature, **PUBLIC, **SHA1)
for operation in ("encrypt", "decrypt"):
    job(f"rsa_oaep_mgf1_{operation}_start", f"rsa_{operation}", f"rsa_oaep_mgf1_{operation}")
for operation in ("sign", "verify"):
    job(f"rsa_pss_mgf1_{operation}_start", f"rsa_{operation}", f"rsa_pss_mgf1_{operation}_digest")
DH_PUBLIC = {"work_size": probed("dh_public_work")}
add("dh_secret_generate, dh_secret_export")
add("dh_secret_import", any_length="bytes")
add("dh_public_with", **DH_PUBLIC)
add("dh_with", peer=output_of("dh_public_with", **DH_PUBLIC), work_size=probed("dh_work"))
job("dh_public_start_with", "dh", "dh_public_with")
job("dh_start_with", "dh", "dh_with")

# ML-KEM.
add("mlkem_keygen", optional="expanded_key", **mlkem.KEYGEN)
add("mlkem_keygen_from_seed", optional="expanded_key", **mlkem.FROM_SEED)
add("mlkem_encapsulate", **mlkem.ENCAPSULATE)
add("mlkem_decapsulate", **mlkem.DECAPSULATE)
job("mlkem_keygen_start", "mlkem_keygen", "mlkem_keygen")
job("mlkem_keygen_start_from_seed", "mlkem_keygen", "mlkem_keygen_from_seed", optional="out")
job("mlkem_encapsulate_start", "mlkem_encapsulate", "mlkem_encapsulate")
job("mlkem_decapsulate_start", "mlkem_decapsulate", "mlkem_decapsulate")
add("selftest_mlkem")

# SubjectPublicKeyInfo, and firmware images.
add("ec_public_export_spki_with, rsa_public_export_der")
add("ec_public_import_spki_with", der=output_of("ec_public_export_spki_with"))
for scheme in ("x25519", "ed25519", "rsa"):
    add(f"{scheme}_public_export_spki")
    der = output_of(f"{scheme}_public_export_spki")
    add(f"{scheme}_public_import_spki", borrowed="der" if scheme == "rsa" else "", der=der)
add("firmware_ecdsa_verify_with", slot="ecdsa_slot")
add("firmware_ed25519_verify", key="firmware_ed25519_key", slot="ed25519_slot")
add("firmware_ed25519_pure_verify", key="firmware_ed25519_key", slot="pure_slot")
add(
    "firmware_rsa_verify",
    key="firmware_rsa_key",
    slot="rsa_slot",
    work_size=probed("firmware_rsa_work"),
)
job("firmware_ecdsa_start_with", "firmware_ecdsa", "firmware_ecdsa_verify_with")
job("firmware_ed25519_start", "firmware_ed25519", "firmware_ed25519_verify")
job("firmware_ed25519_pure_start", "firmware_ed25519", "firmware_ed25519_pure_verify")
job("firmware_rsa_start", "firmware_rsa", "firmware_rsa_verify")

# LMS and ML-DSA.
add("hss_verify", **signed_sources("hss"))
add("lms_verify", **signed_sources("lms"))
add("mldsa_verify", set="&mote_mldsa44", **signed_sources("ml-dsa-44"))
job("hss_verify_start lms_verify_update", "lms_verify", "hss_verify")
job("lms_verify_start lms_verify_update", "lms_verify", "lms_verify")
job("mldsa_verify_start mldsa_verify_update", "mldsa_verify", "mldsa_verify")
add(
    "mldsa_verify_start mldsa_verify_prepare mldsa_verify_update mldsa_verify_step "
    "mldsa_verify_finish",
    **EXAMPLES["mote_mldsa_verify"].values,
)
add("cose_hss_verify", **signed_cose())
job("cose_hss_verify_start", "lms_verify", "cose_hss_verify")
add("firmware_hss_verify", **signed_image("hss"))
add("firmware_mldsa_verify", set="&mote_mldsa44", **signed_image("ml-dsa-44"))
job("firmware_hss_start", "firmware_hss", "firmware_hss_verify")
job("firmware_mldsa_start", "firmware_mldsa", "firmware_mldsa_verify")
add("selftest_lms")

# Storage and provisioning.
add("nvm_save", any_length="bytes", nvm="erased")
add("nvm_load", nvm="record", length=len(TEXT))
add("nvm_region_open", size=16)
add("paged_nvm_open", size=40)
add("paged_nvm_purge", paged="paged")
add("stored_rng_start")
add("stored_rng_fill, stored_rng_mix, stored_rng_save", generator="generator")
add("identity_id, identity_image_bytes, identity_secret_with, identity_credential_with")
add("identity_authority_with, revocation_check, revocation_sequence")
add("credential_verify_with, credential_read_trusted_with", "key id", credential="credential")
add("credential_find_with", table="credential", id=PEER_ID)
add("revocation_update_with", list="revocation_list")
job("credential_verify_start_with", "credential_verify", "credential_verify_with")
job("revocation_update_start_with", "revocation_update", "revocation_update_with")

# Aggregation.
add("peds_provision", nvm="erased", key=TEXT[:16])
add("peds_member_load", nvm="peds_storage")
add("peds_report", member="member")
add("peds_head_open")
add("peds_head_receive", head="head", packet=output_of("peds_report", member="member"))
add("peds_head_close", head="head")
add("peds_store_init", borrowed="room", room_size=400)
add("peds_store_add, peds_store_add peds_store_length", store="store", record="peds_record")
add("peds_store_add_within", store="store", record="peds_record", first=0, last=1000)

# Links.
add("link_init", borrowed="table", cipher="&mote_link_ccm", address=OWN_ID, capacity=2)
add("link_init_ccm", borrowed="table", address=OWN_ID, capacity=2)
add("link_load", link=lambda scene: scene.new_link(OWN_ID), nvm="erased")
add("link_load_spread", link=lambda scene: scene.new_link(OWN_ID), nvm="spread_table", size=1024)
add("link_flush, link_commit, link_forget, link_seal", link="link", peer=PEER_ID)
add("link_stage", link="link", peer=PEER_ID, material=bytes(range(1, 33)))
add("link_open", link="link", frame="frame")
add("link_find, link_at", peer=PEER_ID)

# EDHOC.
add("edhoc_start edhoc_step edhoc_write", role="&mote_edhoc_role_initiator")
add(
    "edhoc_start_with edhoc_step edhoc_write",
    role="&mote_edhoc_role_initiator",
    choices="edhoc_choice",
    choice_count=1,
)
add("edhoc_renegotiate", session="offered_another_suite")
add("edhoc_read", any_length="message", session="responder", message="message_1")
add("edhoc_abort", session="responder", cause=5)
add("edhoc_peer_error", session="refused_initiator")
add("edhoc_established, edhoc_peer_key_id", session="established")
add("edhoc_connection_id, edhoc_peer_connection_id", session="established")
add("edhoc_export, edhoc_key_update", session="established")

# EDHOC over CoAP, and OSCORE.
add("edhoc_coap_write", session="initiator")
add("edhoc_coap_abort", session="established", cause=5)
add("edhoc_coap_parse", borrowed="payload", payload=b"\x42id" + TEXT)
add("edhoc_coap_code")
add("oscore_derive", params=lambda scene: scene.oscore_params(b"c", b"s"))
add("oscore_from_edhoc", session="established_apart")
add("oscore_store", context="oscore_client", nvm="erased")
add("oscore_load", nvm="oscore_storage")
add("oscore_protect_request", context="oscore_client", message=COAP_REQUEST)
add("oscore_identify", borrowed="message", message="oscore_request")
add("oscore_unprotect_request", context="oscore_server", message="oscore_request")
add(
    "oscore_protect_response",
    exchange="oscore_served",
    context="oscore_server",
    message=COAP_RESPONSE,
)
add(
    "oscore_unprotect_response",
    exchange="oscore_asked",
    context="oscore_client",
    message="oscore_response",
)
add("oscore_refuse", cause=34, context="oscore_restarted", message="oscore_request")

# Pairing.
add("fragment_write")
add(
    "reassembly_start reassembly_add",
    "message_length",
    any_length="fragment",
    null="NULL STATE",
    size=20,
    fragment=output_of("fragment_write"),
)
add("exchange_start exchange_step exchange_offer", address=OWN_ID, peer=PEER_ID)
add(
    "exchange_start_mqv exchange_step exchange_offer",
    address=OWN_ID,
    peer=PEER_ID,
    key="compact_secret",
    peer_key="peer_offer",
)
add("exchange_accept", exchange="offered", offer="peer_offer")
add("exchange_confirmation, exchange_finish", exchange="agreed")
add("exchange_check", exchange="agreed", confirmation="peer_confirmation")
for protocol in ("edhoc", "edhoc_by_value", "ecmqv", "ecmqv_by_value", "ecdh"):
    add(f"pairing_init_{protocol}", borrowed="room")
add("pairing_request, pairing_step, pairing_review", pairing="pairing", peer=PEER_ID)
add("pairing_receive", any_length="packet", pairing="pairing", packet="pairing_packet")
add("pairing_strip", any_length="packet", packet="pairing_packet")
add(
    "pairing_receive_stripped",
    any_length="stripped",
    pairing="pairing",
    sender=PEER_ID,
    stripped=output_of("pairing_strip", packet="pairing_packet"),
)

# Self-tests.
add("selftest, selftest_hash, selftest_sha512, selftest_ccm, selftest_skipjack")
add("selftest_sha3")
add("selftest_x25519, selftest_ed25519_sign, selftest_ed25519_verify")
add("selftest_rsa", **PUBLIC)
