import { chmodSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { SKIPS_A_TEST, SUMS } from '../../main/branch-audit/project.ts';
import { writeFiles } from '../../support/bench.ts';
import { test } from './support/app.ts';
import { button, field } from './support/locate.ts';
import { look } from './support/look.ts';

test('a dropped folder is audited, and again against another base', async ({ page, bench, serve }) => {
  const project = bench({ files: SUMS, config: { sandbox: false } });
  project.git('checkout', '-qb', 'faster-sums');
  writeFiles(project.repo, { ...SKIPS_A_TEST, 'add.js': `${SUMS['add.js']}// TODO: floats\n` });
  project.git('commit', '-qam', 'Change');
  await serve(project, project.repo);
  await expect(button(page, 'Audit this branch')).toBeVisible();
  await look(page, 'branch-offer');

  await button(page, 'Audit this branch').click();
  await expect(page.getByRole('alert')).toContainText('FAILED', { timeout: 60_000 });
  await expect(page.getByRole('dialog')).toContainText("test.skip('adds below zero'");
  await look(page, 'branch-audit');

  await field(page, 'Test command').fill('sleep 600');
  await button(page, 'Audit again').click();
  await expect(page.getByRole('dialog')).toContainText(/Running sleep 600 \(.*at most\)/, { timeout: 60_000 });
  await look(page, 'branch-waiting');

  await field(page, 'Base').fill('nowhere');
  await button(page, 'Audit again').click();
  await expect(page.getByRole('alert')).toContainText('no branch or commit "nowhere"');
});

test('Settings installs the chat plugin and removes it', async ({ page, bench, serve }) => {
  const project = bench();
  const claude = join(project.root, 'bin/claude');
  writeFiles(project.root, { 'bin/claude': '#!/bin/sh\necho "$@" >> "$0.calls"\n' });
  chmodSync(claude, 0o755);
  const { url } = await serve(project);
  await page.goto(`${url}#/settings`);

  await page.getByRole('checkbox', { name: 'Send the chat’s agent back' }).click();
  await button(page, 'Install the plugin').click();
  await expect(page.getByText('Installed, with the check of tests')).toBeVisible();
  expect(readFileSync(`${claude}.calls`, 'utf8')).toContain('plugin install goalpost@goalpost');
  await look(page, 'settings-plugin');

  await button(page, 'Remove the plugin').click();
  await expect(page.getByText('Claude Code no longer has the plugin.')).toBeVisible();
  await expect(button(page, 'Install the plugin')).toBeVisible();
});
