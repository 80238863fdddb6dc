// Loaded before the Node programs, which would otherwise listen on every interface.
// Giving `listen` a host would make it asynchronous, and they read the port at once.
import { Server } from "node:net";

const bind = Server.prototype._listen2;
Server.prototype._listen2 = function (_address, port, _family, ...rest) {
  return bind.call(this, "127.0.0.1", port, 4, ...rest);
};
