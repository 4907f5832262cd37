export * from '../../languages/common/arguments.ts';
