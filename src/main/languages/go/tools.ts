import { linter, runner, type Tool } from '../tool.ts';

export const tools: Tool[] = [
  runner('go test', {
    namesTests: 'in-output',
    operands: 'packages',
    command: /^(go test|gotestsum)( |$)/,
    selects: '-run -bench',
    valued:
      '-count -timeout -tags -p -parallel -coverprofile -coverpkg -covermode -skip -benchtime -ldflags --format --junitfile',
  }),
  linter('go vet'),
  linter('gofmt'),
  linter('staticcheck', 'staticcheck.conf'),
  linter('golangci-lint', '.golangci.*'),
];
