export * from '../../languages/common/sources.ts';
