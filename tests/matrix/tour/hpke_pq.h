/* X-Wing, which goes deeper than ML-KEM alone, on sources and a sink that take no room. */
/* clang-format off */
STATE(static mote_status read_ramp(void *context, size_t offset, uint8_t *bytes, size_t size) { (void)context; for (size_t i = 0; i < size; i++) { bytes[i] = (uint8_t)((offset + i) & 0x77); } return MOTE_OK; })
STATE(static mote_status drop(void *context, size_t offset, const uint8_t *bytes, size_t size) { (void)context, (void)offset, (void)bytes, (void)size; return MOTE_OK; })
STATE(static const mote_sink sink = MOTE_SINK_WRITTEN_BY(drop, NULL); static const mote_source key = MOTE_SOURCE_IN_RAM(out, MOTE_XWING_SEED_BYTES);)
STATE(static const mote_source peer = MOTE_SOURCE_READ_BY(read_ramp, NULL, MOTE_XWING_PUBLIC_BYTES), enc = MOTE_SOURCE_READ_BY(read_ramp, NULL, MOTE_HPKE_XWING_ENC_BYTES);)
STATE(static const mote_hpke_pq_config config = {&mote_hpke_xwing, &mote_hpke_chacha20_poly1305, &peer, &key, text, 9}; static mote_hpke_context context;)
/* clang-format on */
