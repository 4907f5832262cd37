import { build } from 'electron-vite';

export default async function buildApp(): Promise<void> {
  if (!process.env.GOALPOST_BIN) await build({ logLevel: 'error', ignoreConfigWarning: true });
}
