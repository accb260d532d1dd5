/* Sources and a sink that take no room. Like a list, this is read twice. */
/* clang-format off */
STATE(static mote_status read_pattern(void *context, size_t offset, uint8_t *bytes, size_t size) { (void)context; while (size-- > 0) { *bytes++ = (uint8_t)(offset++ & 0x77); } return MOTE_OK; })
STATE(static mote_status discard(void *context, size_t offset, const uint8_t *bytes, size_t size) { (void)context, (void)offset, (void)bytes, (void)size; return MOTE_OK; })
STATE(static const mote_sink sink = MOTE_SINK_WRITTEN_BY(discard, NULL); static const mote_source own_seed = MOTE_SOURCE_IN_RAM(out, MOTE_MLKEM_SEED_BYTES);)
STATE(static const mote_source peer = MOTE_SOURCE_READ_BY(read_pattern, NULL, MOTE_MLKEM_PUBLIC_BYTES(512)), sent = MOTE_SOURCE_READ_BY(read_pattern, NULL, MOTE_MLKEM_CIPHERTEXT_BYTES(512));)
/* clang-format on */
