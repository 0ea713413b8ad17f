import { serveLiveThread } from '@lb/core/live-worker';
import type { AgentInit } from '../messages.js';
import { GroupAgent } from './agent.js';

serveLiveThread((host, init) => new GroupAgent(host, init as AgentInit));
