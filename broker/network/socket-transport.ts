import type { Socket } from "node:net";
import type { Transport } from "./connection";

export function socketTransport(socket: Socket): Transport {
  return {
    write(pieces) {
      if (pieces.length === 1) return socket.write(pieces[0] as Buffer) || !socket.writableNeedDrain;
      socket.cork();
      for (const piece of pieces) socket.write(piece);
      socket.uncork();
      return !socket.writableNeedDrain;
    },
    setReading: (isReading) => void (isReading ? socket.resume() : socket.pause()),
    close: (isGentle) => void (isGentle ? socket.destroySoon() : socket.destroy()),
  };
}
