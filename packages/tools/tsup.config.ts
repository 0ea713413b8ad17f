import { library } from '../../tsup.base.ts';

export default { ...library, entry: ['src/index.ts', 'src/home.ts', 'src/mcp.ts', 'src/ai-sdk.ts'] };
