const anyOf = (patterns: string) => patterns.trim().split(/\s+/).join('|');

/** What decides the outcome of installing a project's dependencies. */
export const MANIFEST = new RegExp(
  `(^|/)(${anyOf(String.raw`
    [^/]*\.(lock|lockb|lockfile|gemspec|cabal|csproj|fsproj|sln|prisma|gradle|gradle\.kts)  [^/]*[-.]lock\.(json|ya?ml)
    package\.json  npm-shrinkwrap\.json  pnpm-workspace\.yaml  \.npmrc  \.yarnrc(\.yml)?  deno\.jsonc?  patches/[^/]+
    pyproject\.toml  setup\.(py|cfg)  Pipfile  environment\.ya?ml  [^/]*(requirements|constraints)[^/]*\.(txt|in)  requirements/[^/]+
    Cargo\.toml  rust-toolchain(\.toml)?  go\.(mod|sum|work)  Gemfile  composer\.json  pom\.xml  mix\.exs  pubspec\.yaml
    Package\.(swift|resolved)  Podfile  vcpkg\.json  conanfile\.(txt|py)  CMakeLists\.txt  \.tool-versions  \.(nvmrc|python-version)`)})$`,
);

/** Paths in the folders where package managers put other people's code. */
export const DEPENDENCIES = new RegExp(
  `(^|/)(${anyOf(String.raw`
    node_modules  \.?venv  context-packages  __pycache__  [^/]+\.egg-info  \.yarn  \.pnp\.[a-z.]+  \.husky  \.bundle  vendor  Pods`)})(/|$)`,
);

/** Whether a file that `setup` left may have been made from the project's source. */
export const mayBeBuilt = (path: string): boolean =>
  !DEPENDENCIES.test(path) && !MANIFEST.test(path) && !/(^|\/)\.env[^/]*$|\.log$/.test(path);
