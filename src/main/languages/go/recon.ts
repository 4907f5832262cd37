import { reconBy } from '../common/toolchain.ts';

export const recon = reconBy({
  manifests: ['go.mod'],
  nests: true,
  commands: (folder) => ({
    install: folder.has('go.sum') && !folder.has('vendor/modules.txt') && 'go mod download',
    build: 'go build ./...',
    test: 'go test ./...',
    lint: 'go vet ./...',
  }),
});
