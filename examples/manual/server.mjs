import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';

createServer((_request, response) => {
  response.setHeader('content-type', 'text/html; charset=utf-8').end(readFileSync('index.html'));
}).listen(process.env.PORT ?? 3000, '127.0.0.1');
