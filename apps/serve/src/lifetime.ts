import type { CdpServer } from '@lb/cdp';

/** Settles once a signal or a client has said to stop. */
export function serveUntilStopped(server: Pick<CdpServer, 'close' | 'closed'>): Promise<void> {
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, () => void server.close());
  return server.closed;
}

/** Launchers look for this line, as Chrome words it. */
export function announce({ webSocketUrl }: CdpServer): void {
  process.stderr.write(`DevTools listening on ${webSocketUrl.split('?')[0]}\n`);
}
