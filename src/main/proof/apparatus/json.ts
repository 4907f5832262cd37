export * from '../../languages/common/json.ts';
