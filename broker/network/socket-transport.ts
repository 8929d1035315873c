import { Socket, type SocketConstructorOpts } from "node:net";
import type { Transport } from "./connection";

/** Every plain socket reads into this one buffer, since each chunk is dealt with before the next is read. */
const readBuffer = Buffer.allocUnsafeSlow(1024 * 1024);

/**
 * Moves a newly accepted, still paused connection to a socket that reads without allocating, and emits the lent
 * chunks as "data". Node offers `onread` only to sockets that we construct, hence the handle.
 */
export function withSharedReadBuffer(accepted: Socket): Socket {
  const owner = accepted as Socket & { _handle: unknown };
  const callback = (length: number) => socket.emit("data", readBuffer.subarray(0, length)) || true;
  const socket: Socket = new Socket({
    handle: owner._handle,
    onread: { buffer: readBuffer, callback },
  } as SocketConstructorOpts);
  owner._handle = null;
  accepted.destroy();
  return socket;
}

export function socketTransport(socket: Socket, onBackedUp: () => void): Transport {
  return {
    write(pieces, onWritten) {
      const last = pieces.length - 1;
      if (last > 0) socket.cork();
      for (let index = 0; index <= last; index++)
        socket.write(pieces[index] as Buffer, index === last ? onWritten : undefined);
      if (last > 0) socket.uncork();
      if (socket.writableNeedDrain) onBackedUp();
      return !socket.writableNeedDrain;
    },
    setReading: (isReading) => void (isReading ? socket.resume() : socket.pause()),
    close: (isGentle) => void (isGentle ? socket.destroySoon() : socket.destroy()),
  };
}
