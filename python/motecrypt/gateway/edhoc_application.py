"""What an EDHOC session asks its application: whom to trust, and about EAD items."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from motecrypt.binding.native import Bytes, CData, callback, ffi, lib
from motecrypt.errors import MotecryptError
from motecrypt.gateway.provision.credential import MAX_ID, Credential
from motecrypt.gateway.provision.identity import Identity

Peers = Mapping[bytes, Credential | Bytes] | Callable[[bytes], Credential | Bytes | None]

_CBOR_MAP = 5  # the major type


@dataclass(frozen=True)
class EdhocItem:
    """External authorization data. A negative label means that the receiver must understand it."""

    label: int
    value: bytes | None = None

    def __post_init__(self) -> None:
        if not -(2**31) <= self.label < 2**31:
            raise MotecryptError(f"an item's label must fit 32 bits, which {self.label} does not")


Items = Mapping[int, Sequence[EdhocItem]] | Callable[[int], Sequence[EdhocItem]]


def encoded(credential: Credential | Bytes) -> bytes:
    if isinstance(credential, Credential):
        return credential.encoded
    return memoryview(credential).tobytes()


@dataclass
class Application:
    """Each method answers one of the C library's callbacks."""

    peers: Peers | None
    identity: Identity | None
    trust: Callable[[bytes], bool] | None
    items: Items | None
    on_item: Callable[[int, EdhocItem], bool] | None
    has_given_items: bool = False  # for a reply, so the message before it was accepted
    _lent: list[CData] = field(default_factory=list)  # until C has copied the items

    def _is_revoked(self, key_id: bytes) -> bool:
        id = int.from_bytes(key_id) if len(key_id) == 2 else 0
        return self.identity is not None and 1 <= id <= MAX_ID and self.identity.is_revoked(id)

    def find(self, key_id: bytes) -> Credential | Bytes | int:
        """A credential, or the status that refuses it."""
        if self.peers is None:
            return int(lib.MOTE_ERR_UNSUPPORTED)
        if self._is_revoked(key_id):
            return int(lib.MOTE_ERR_REVOKED)
        found = self.peers.get(key_id) if isinstance(self.peers, Mapping) else self.peers(key_id)
        return int(lib.MOTE_ERR_PEER) if found is None else found

    def judge(self, credential: bytes, key_id: bytes | None) -> int:
        """Without `trust`, a CCS must be the one that `peers` has for its key id."""
        if self.trust is not None:
            if self._is_revoked(key_id or b""):
                return int(lib.MOTE_ERR_REVOKED)
            return int(lib.MOTE_OK if self.trust(credential) is True else lib.MOTE_ERR_PEER)
        if credential[0] >> 5 != _CBOR_MAP:
            return int(lib.MOTE_ERR_UNSUPPORTED)
        found = int(lib.MOTE_ERR_PEER) if key_id is None else self.find(key_id)
        if isinstance(found, int):
            return found
        known = found.claims if isinstance(found, Credential) else encoded(found)
        return int(lib.MOTE_OK if known == credential else lib.MOTE_ERR_PEER)

    def take_item(self, message: int, item: EdhocItem) -> int:
        understood = self.on_item is not None and self.on_item(message, item)
        return int(lib.MOTE_OK if understood else lib.MOTE_ERR_UNSUPPORTED)

    def give_items(self, message: int) -> CData:
        source = self.items or {}
        items = source.get(message, ()) if isinstance(source, Mapping) else source(message)
        array = ffi.new("mote_edhoc_item[]", len(items))
        self._lent = [array]
        for place, item in zip(array, items, strict=True):
            place.label = item.label
            if item.value is not None:
                self._lent.append(ffi.new("uint8_t[]", bytes(memoryview(item.value))))
                place.value, place.value_length = self._lent[-1], len(self._lent[-1]) - 1
        self.has_given_items = True
        return array


def _bytes_at(pointer: CData, length: int) -> bytes | None:
    return bytes(ffi.buffer(pointer, length)) if pointer else None


@callback("edhoc_find", failure=lib.MOTE_ERR_PEER)
def _find(handle: CData, out: CData, size: int, length: CData, id: CData, id_length: int) -> int:
    found: Credential | Bytes | int = ffi.from_handle(handle).find(_bytes_at(id, id_length))
    if isinstance(found, int):
        return found
    found = encoded(found)
    if len(found) > size:
        return int(lib.MOTE_ERR_BUFFER)
    ffi.memmove(out, found, len(found))
    length[0] = len(found)
    return int(lib.MOTE_OK)


@callback("edhoc_judge", failure=lib.MOTE_ERR_PEER)
def _judge(handle: CData, credential: CData, length: int, id: CData, id_length: int) -> int:
    sent = _bytes_at(credential, length), _bytes_at(id, id_length)
    return int(ffi.from_handle(handle).judge(*sent))


@callback("edhoc_take_item", failure=lib.MOTE_ERR_FORMAT)
def _take_item(handle: CData, message: int, item: CData) -> int:
    taken = EdhocItem(item.label, _bytes_at(item.value, item.value_length))
    return int(ffi.from_handle(handle).take_item(message, taken))


# A count with no items ends the session, which must not go on without them.
@callback("edhoc_give_items", failure=1)
def _give_items(handle: CData, message: int, items: CData) -> int:
    items[0] = array = ffi.from_handle(handle).give_items(message)
    return len(array)
