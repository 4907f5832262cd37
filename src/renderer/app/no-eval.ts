import { z } from 'zod';

// Zod would try `eval`, which the content policy forbids and reports. This must run before any schema is used.
z.config({ jitless: true });
