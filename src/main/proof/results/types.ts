export type { TestResult, TestResults, TestStatus } from '../../languages/results/types.ts';
