import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { readText } from '../../store/read-text.ts';
import { asTable } from '../apparatus/json.ts';
import { isFileName } from './output/file-name.ts';
import type { TestResult, TestResults } from './types.ts';

const NO_REPORTS_INSIDE = /^(\.git|node_modules|vendor|\.?venv|\.tox|src|classes|debug|release|deps|__pycache__)$/;
const MAX_DEPTH = 7;

function listFolder(folder: string) {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    // Tests of permissions leave folders that cannot be read.
    return [];
  }
}

function findXmlFiles(folder: string, depth = 0): string[] {
  return listFolder(folder).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (!entry.isDirectory()) return entry.isFile() && entry.name.endsWith('.xml') ? [path] : [];
    return depth < MAX_DEPTH && !NO_REPORTS_INSIDE.test(entry.name) ? findXmlFiles(path, depth + 1) : [];
  });
}

const listOf = (value: unknown) => [value ?? []].flat().map(asTable);

function collectCases(suite: Record<string, unknown>): TestResult[] {
  const cases = listOf(suite.testcase).map((test): TestResult => {
    const [owner, title, file] = [test['@_classname'] ?? suite['@_name'], test['@_name'], test['@_file']];
    const skipped = 'skipped' in test || /^(notrun|disabled|skipped)$/.test(String(test['@_status']));
    return {
      name: [...new Set([owner, title])].filter(Boolean).join(' > '),
      ...(typeof file === 'string' && { file }),
      status: skipped ? 'skipped' : 'failure' in test || 'error' in test ? 'failed' : 'passed',
    };
  });
  return [...cases, ...[...listOf(suite.testsuites), ...listOf(suite.testsuite)].flatMap(collectCases)];
}

/** Reads JUnit XML from the output, and from files that were written after `since`: older ones are left over or committed. */
export async function readJunit(output: string, search?: { folders: string[]; since: number }): Promise<TestResults[]> {
  // Gradle does not write again the reports of tests whose inputs are unchanged.
  const reused = /:\w*[tT]est UP-TO-DATE/.test(output);
  const files = (search?.folders ?? [])
    .flatMap((folder) => findXmlFiles(folder))
    .filter((path) => statSync(path).mtimeMs > (search?.since ?? 0) || (reused && /build.test-results/.test(path)));
  const fromFiles = files
    .sort()
    .map(readText)
    .filter((text) => /<testsuites?[\s>]/.test(text));
  const documents = fromFiles.length > 0 ? fromFiles : (output.match(/<(testsuites?)[\s>][\s\S]*<\/\1>/g) ?? []);
  if (documents.length === 0) return [];

  const { XMLParser } = await import('fast-xml-parser');
  const parser = new XMLParser({
    ignoreAttributes: false,
    stopNodes: ['*.system-out', '*.system-err', '*.failure', '*.error'],
  });
  return documents.flatMap((xml) => {
    try {
      const tests = collectCases(asTable(parser.parse(xml))).filter(
        ({ name }) => !isFileName(name.replace(/.* > /, '')),
      );
      return [{ runner: 'junit', tests, broken: [] }];
    } catch {
      // A runner that was killed leaves half a document.
      return [];
    }
  });
}
