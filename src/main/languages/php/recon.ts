import { hasFile, reconBy } from '../common/toolchain.ts';

const SETTINGS = ['phpunit.xml', 'phpunit.xml.dist', 'phpunit.dist.xml'];

export const recon = reconBy({
  manifests: ['composer.json', ...SETTINGS],
  commands(folder) {
    const hasComposer = folder.has('composer.json');
    const program = `${hasComposer ? 'vendor/bin/' : ''}${folder.has('tests/Pest.php') ? 'pest' : 'phpunit'}`;
    const hasBareTests = folder.read('composer.json').includes('phpunit') && hasFile(folder, /^tests\/.*Test\.php$/);
    return {
      install: hasComposer && 'composer install --no-interaction',
      test: SETTINGS.some(folder.has) ? program : hasBareTests && `${program} tests`,
    };
  },
});
