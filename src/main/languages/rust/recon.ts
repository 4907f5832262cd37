import { reconBy } from '../common/toolchain.ts';

export const recon = reconBy({
  manifests: ['Cargo.toml'],
  commands: (folder) => ({
    install: folder.has('Cargo.lock') && 'cargo fetch --locked',
    test: /^\[workspace\b/m.test(folder.read('Cargo.toml')) ? 'cargo test --workspace' : 'cargo test',
  }),
});
