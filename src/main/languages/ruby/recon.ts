import type { Folder } from '../common/folder.ts';
import { hasFile, reconBy } from '../common/toolchain.ts';

/** Bundler does not install an optional group. */
const gemsOf = (folder: Folder) =>
  ['Gemfile', ...folder.files().filter((path) => /^[^/]+\.gemspec$/.test(path))]
    .map(folder.read)
    .join('\n')
    .replace(/^group .*optional: true[\s\S]*?^end/gm, '');

/** Minitest has no program of its own, so without a task for it Ruby loads the files. */
function minitestCommand(folder: Folder): string | false {
  const place = ['test', 'spec'].find((name) => hasFile(folder, new RegExp(`^${name}/.*\\.rb$`)));
  if (!place) return false;
  if (/TestTask|task\W+test\b/.test(folder.read('Rakefile'))) return 'rake test';
  return `ruby -Ilib -I${place} -e 'Dir["${place}/**/{test_*,*_test,*_spec}.rb"].sort.each { |file| require "./#{file}" }'`;
}

export const recon = reconBy({
  manifests: ['Gemfile', 'Rakefile', '.rspec'],
  commands(folder) {
    const isBundled = folder.has('Gemfile');
    const launch = (command: string | false) => command && `${isBundled ? 'bundle exec ' : ''}${command}`;
    const gems = gemsOf(folder);
    const declaresRspec = isBundled ? gems.includes('rspec') : !folder.read('Rakefile').includes('TestTask');
    const usesRspec = declaresRspec && hasFile(folder, /^spec\/.*_spec\.rb$/);
    const usesRails = !usesRspec && folder.has('bin/rails') && hasFile(folder, /^test\/.*\.rb$/);
    return {
      install: isBundled && 'bundle install',
      test: usesRails ? 'bin/rails test' : launch(usesRspec ? 'rspec' : minitestCommand(folder)),
      lint: folder.has('.rubocop.yml') && gems.includes('rubocop') && launch('rubocop'),
    };
  },
});
