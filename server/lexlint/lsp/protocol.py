"""pygls's protocol, fitted so that every request gets an answer and large texts stay cheap."""

import json
import logging
from concurrent.futures import Future
from typing import Any

import attrs
import msgspec
from cattrs import Converter
from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer
from pygls.protocol import LanguageServerProtocol

from lexlint.editing.pacing import TextChanged
from lexlint.errors import LexlintError

log = logging.getLogger(__name__)

# pygls would keep a second, slow copy of each text, and a future for each of these messages for ever.
_HANDLED_HERE = [
    types.TEXT_DOCUMENT_DID_OPEN,
    types.TEXT_DOCUMENT_DID_CHANGE,
    types.TEXT_DOCUMENT_DID_CLOSE,
    types.WORKSPACE_EXECUTE_COMMAND,
]


class Protocol(LanguageServerProtocol):
    """Results may be lsprotocol's types, or structs and plain data, which are far quicker to write."""

    def __init__(self, server: LanguageServer, converter: Converter) -> None:
        super().__init__(server, converter)
        for method in _HANDLED_HERE:
            del self.fm.builtin_features[method]

    @property
    def is_shut_down(self) -> bool:
        return self._shutdown

    def tell(self, method: str, params: object) -> None:
        self._send_data({"jsonrpc": self.VERSION, "method": method, "params": params})

    async def ask(self, method: str, params: object, kind: type) -> Any:
        typed: object = self._converter.structure(msgspec.to_builtins(params), kind)
        return await self.send_request_async(method, typed)

    def refuse(self, request: object, code: int, message: str) -> None:
        self._send_data({"jsonrpc": self.VERSION, "id": request, "error": {"code": code, "message": message}})

    def structure_message(self, data: dict[str, Any]) -> dict[str, Any]:
        """Left to `handle_message`, which can still tell the id of a request that makes no sense."""
        return data

    def handle_message(self, message: Any) -> None:
        codes = types.ErrorCodes
        if not isinstance(message, dict) or message.get("jsonrpc") != self.VERSION:
            request = message.get("id") if isinstance(message, dict) else None
            return self.refuse(request, codes.InvalidRequest, "This is not a JSON-RPC 2.0 message.")
        method = message.get("method")
        if method is not None and "params" not in message and self.get_message_type(str(method)) is None:
            message["params"] = None
        if self._shutdown and method != types.EXIT:
            refusal = codes.InvalidRequest, "The server has been shut down."
        elif self._workspace is None and method not in (types.INITIALIZE, types.EXIT):
            refusal = codes.ServerNotInitialized, "The server has not been initialized."
        elif self._workspace is not None and method == types.INITIALIZE:
            refusal = codes.InvalidRequest, "The server has been initialized already."
        else:
            try:
                structured = super().structure_message(message)
            except JsonRpcException:
                refusal = codes.InvalidParams, f"These are not the parameters of {method}."
            else:
                super().handle_message(structured)
                return None
        if method is not None and "id" in message:
            self.refuse(message["id"], *refusal)

    def _send_handler_result(self, future: Future[Any], *, msg_id: str | int) -> None:
        self._request_futures.pop(msg_id, None)
        codes = types.LSPErrorCodes
        if future.cancelled():
            return self.refuse(msg_id, codes.RequestCancelled, "Cancelled.")
        try:
            self._send_data({"jsonrpc": self.VERSION, "id": msg_id, "result": self.plain(future.result())})
        except TextChanged as error:
            self.refuse(msg_id, codes.ContentModified, str(error))
        except LexlintError as error:
            self.refuse(msg_id, codes.RequestFailed, str(error))
        except JsonRpcException as error:
            self.refuse(msg_id, codes.RequestFailed, f"The editor refused: {error.message}")
        except msgspec.ValidationError as error:
            self.refuse(msg_id, types.ErrorCodes.InvalidParams, f"The argument is wrong: {error}.")
        except Exception as error:
            log.exception("request %s failed", msg_id)
            message = f"lexlint met a fault of its own ({error!a}). The log has the details."
            self.refuse(msg_id, types.ErrorCodes.InternalError, message)

    def _send_data(self, data: Any) -> None:
        assert self.writer
        plain = self.plain(data)
        try:
            body = msgspec.json.encode(plain)
        except UnicodeEncodeError:  # A file's name need not be valid Unicode.
            body = json.dumps(msgspec.to_builtins(plain), ensure_ascii=False).encode(errors="replace")
        self.writer.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))

    def plain(self, data: Any) -> Any:
        first = data[0] if isinstance(data, list) and data else data
        return self._converter.unstructure(data) if attrs.has(type(first)) else data
