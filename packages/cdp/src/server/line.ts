import type { Readable, Writable } from 'node:stream';
import type { RawData, WebSocket } from 'ws';

/** What may wait for a client to read it. Past the first, its own messages wait too; past the second, it is dropped. */
const [PAUSE_BYTES, DROP_BYTES] = [8 * 2 ** 20, 128 * 2 ** 20];
const ABNORMAL = 1006;

/** Carries a client's messages. */
export interface Line {
  /** A client has vanished if it left without saying goodbye. */
  listen(hear: (text: string) => void, leave: (hasVanished: boolean) => void): void;
  send(text: string): void;
  close(): void;
}

export function socketLine(socket: WebSocket): Line {
  return {
    listen(hear, leave) {
      let wasDropped = false;
      socket.on('message', (data: RawData) => hear(data.toString()));
      // ws has told the client why, as with a message that is too large, and closes next.
      socket.on('error', () => {
        wasDropped = true;
      });
      socket.on('close', (code) => leave(wasDropped || code === ABNORMAL));
    },
    send(text) {
      if (socket.readyState !== socket.OPEN) return;
      if (socket.bufferedAmount > DROP_BYTES) socket.terminate();
      else if (socket.bufferedAmount < PAUSE_BYTES) socket.send(text);
      else {
        socket.pause();
        socket.send(text, () => socket.bufferedAmount < PAUSE_BYTES && socket.resume());
      }
    },
    close: () => socket.close(1001),
  };
}

/** The two ends of Chrome's debugging pipe, in which a zero byte ends each message. */
export interface Pipe {
  readonly input: Readable;
  readonly output: Writable;
}

export function pipeLine({ input, output }: Pipe, onClose: () => void): Line {
  return {
    listen(hear, leave) {
      let parts: Buffer[] = [];
      input.on('data', (chunk: Buffer) => {
        let start = 0;
        for (let end = chunk.indexOf(0); end >= 0; end = chunk.indexOf(0, start)) {
          const text = Buffer.concat([...parts, chunk.subarray(start, end)]).toString();
          [parts, start] = [[], end + 1];
          hear(text);
        }
        parts.push(chunk.subarray(start));
      });
      for (const stream of [input, output]) stream.on('error', () => input.destroy());
      output.on('drain', () => input.resume());
      input.once('close', () => {
        onClose();
        leave(false);
      });
    },
    send(text) {
      if (output.writable && !output.write(`${text}\0`) && output.writableLength > PAUSE_BYTES) input.pause();
    },
    // Its driver takes the end of the pipe for the end of the browser, so that is left to the process.
    close: () => void input.pause(),
  };
}
