import { quote } from 'shell-quote';
import { hasFile, manifestsIn, reconBy } from '../common/toolchain.ts';

const SOLUTIONS = ['*.sln', '*.slnx'];
const DOTNET = [...SOLUTIONS, '*.csproj', '*.fsproj'];

export const recon = reconBy(
  {
    manifests: DOTNET,
    commands(folder) {
      const files = manifestsIn(folder, DOTNET);
      const [solution] = manifestsIn(folder, SOLUTIONS).sort((a, b) => a.length - b.length);
      // dotnet finds a folder's only solution or project by itself, and will not choose among several.
      const target = files.length > 1 ? ` ${quote([solution ?? files[0] ?? ''])}` : '';
      const hasTests = hasFile(folder, /(test|spec)[^/]*\.[cf]sproj$/i);
      return {
        install: `dotnet restore${target}`,
        build: !hasTests && `dotnet build${target}`,
        test: hasTests && `dotnet test${target}`,
      };
    },
  },
  { manifests: ['mix.exs'], commands: () => ({ install: 'mix deps.get', test: 'mix test' }) },
  // On macOS no sandbox starts inside another.
  {
    manifests: ['Package.swift'],
    commands: () => ({ install: 'swift package --disable-sandbox resolve', test: 'swift test --disable-sandbox' }),
  },
);
