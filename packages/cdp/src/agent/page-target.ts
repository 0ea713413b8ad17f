import { titleOf } from '@lb/dom';
import type { Color } from '@lb/paint';
import type { Dialog, FrameInfo, PageEvent } from '@lb/web';
import { fail, type Protocol } from '../protocol/types.js';
import type { GroupAgent } from './agent.js';
import { describeDrag } from './drag-data.js';
import { FrameLife } from './frame-life.js';
import type { Session } from './session.js';
import { Target } from './target.js';

const MOST_ISSUES = 100;

/** A tab or popup, with its frames. */
export class PageTarget extends Target {
  readonly frames = new Map<number, FrameLife>();
  /** The dialog that holds the page, while one does. */
  dialog: { answer(text: string | null): void } | undefined;
  /** The title at each step of its history. */
  readonly titles = new Map<number, string>();
  issues: Protocol.Audits.InspectorIssue[] = [];
  /** What lies behind the page in a picture, if not white. */
  backdrop: Color | undefined;
  private readonly pictureWarnings = new Set<string>();
  private reported = { url: '', title: '', version: -1 };

  constructor(agent: GroupAgent, top: number) {
    super(agent, top);
    this.frames.set(top, new FrameLife(this, top));
    agent.scripts.inWorld(this, top, null);
  }

  get top(): number {
    return this.key;
  }

  get window() {
    return this.agent.host.group.window(this.top);
  }

  get isNavigating(): boolean {
    return this.agent.isOpening || (this.agent.inspector.frame(this.top)?.isNavigating ?? false);
  }

  /** A frame by the protocol's id for it; without one, the top frame. */
  frame(frameId?: string): FrameInfo {
    const id =
      frameId === undefined ? this.top : [...this.frames.keys()].find((each) => this.agent.idOf(each) === frameId);
    return this.agent.inspector.frame(id ?? 0) ?? fail('No frame with given id found');
  }

  hear(event: PageEvent): void {
    const { agent } = this;
    const frameId = agent.idOf(event.frame);
    switch (event.kind) {
      case 'frameAttached':
        this.frames.set(event.frame, new FrameLife(this, event.frame));
        this.emit('Page', 'Page.frameAttached', { frameId, parentFrameId: agent.idOf(event.parent) });
        agent.scripts.inWorld(this, event.frame, null);
        break;
      case 'frameDetached':
        this.frames.get(event.frame)?.end();
        this.frames.delete(event.frame);
        if (event.frame === this.top) agent.remove(this.top);
        else this.emit('Page', 'Page.frameDetached', { frameId, reason: 'remove' });
        break;
      case 'popup':
        this.emit('Page', 'Page.windowOpen', {
          url: event.url,
          windowName: event.name,
          windowFeatures: [],
          userGesture: false,
        });
        break;
      case 'fileChooser': {
        const mode = agent.nodes.dom.hasAttribute(event.input, 'multiple') ? 'selectMultiple' : 'selectSingle';
        this.emit('fileChooser', 'Page.fileChooserOpened', {
          frameId,
          mode,
          backendNodeId: agent.nodes.idOf(event.input),
        });
        break;
      }
      case 'dragStarted':
        this.emit('drags', 'Input.dragIntercepted', { data: describeDrag(JSON.parse(event.data)) });
        break;
      case 'violation':
        this.reportViolation(event.directive, event.blocked);
        break;
      case 'refusal':
        this.logRefusal(event.text);
        break;
      case 'downloadStarted':
      case 'downloadData':
      case 'downloadEnded':
        agent.post({ kind: 'download', target: this.id, frame: frameId, event });
        break;
      default:
        this.frames.get(event.frame)?.hear(event);
    }
  }

  /** With no session to answer it, a dialog is dismissed, and a page may always be left. */
  showDialog({ frame, type, message, defaultText }: Dialog): string | null {
    const unanswered = type === 'beforeunload' ? '' : null;
    const [frameId, url = ''] = [this.agent.idOf(frame), this.agent.inspector.frame(frame)?.url];
    let given: string | null | undefined;
    this.dialog = {
      answer(text) {
        given ??= text;
      },
    };
    this.emit('Page', 'Page.javascriptDialogOpening', {
      url,
      frameId,
      message,
      type,
      hasBrowserHandler: false,
      defaultPrompt: defaultText,
    });
    this.agent.host.waitUntil(() => given !== undefined || this.listeners('Page').length === 0);
    this.dialog = undefined;
    const answer = given === undefined ? unanswered : given;
    this.emit('Page', 'Page.javascriptDialogClosed', { frameId, result: answer !== null, userInput: answer ?? '' });
    return answer;
  }

  addIssue(issue: Protocol.Audits.InspectorIssue): void {
    if (this.issues.length >= MOST_ISSUES) return;
    this.issues.push(issue);
    this.emit('Audits', 'Audits.issueAdded', { issue });
  }

  /** Each text once, since a screencast would repeat it with every frame. */
  warnOfPicture(text: string): void {
    const { pictureWarnings: told } = this;
    if (told.has(text) || told.size >= MOST_ISSUES) return;
    told.add(text);
    const entry = { source: 'rendering', level: 'warning', text, timestamp: Date.now() } as const;
    this.agent.post({ kind: 'log', target: this.id, entry });
  }

  /** Tells the main thread the page's URL and title, if they have changed. */
  reportAddress(): void {
    const { dom } = this.agent.nodes;
    const info = this.agent.inspector.frame(this.top);
    const { reported } = this;
    if (
      !info ||
      (info.isInitial && info.isNavigating) ||
      (info.url === reported.url && dom.version === reported.version)
    )
      return;
    const [url, title] = [info.unreachableUrl ?? info.url, titleOf(dom, info.document)];
    this.titles.set(this.window.history().index, title);
    this.reported = { url, title, version: dom.version };
    if (url !== reported.url || title !== reported.title)
      this.agent.post({ kind: 'changed', target: this.id, url, title });
  }

  rest(): void {
    this.reportAddress();
    for (const frame of this.frames.values()) frame.watchNetwork();
    for (const session of this.sessions) session.screencast?.check();
    for (const session of this.agent.inspector.hasSpentTime ? this.listeners('timeBudget') : []) {
      session.toggle('timeBudget', false);
      session.emit('Emulation.virtualTimeBudgetExpired');
    }
  }

  dispose(): void {
    for (const session of this.sessions) session.stopScreencast();
    for (const frame of this.frames.values()) frame.dispose();
  }

  override leave(session: Session): void {
    super.leave(session);
    for (const frame of this.frames.values()) frame.forget(session);
  }

  private reportViolation(violatedDirective: string, blocked: string): void {
    const kind = blocked === 'inline' ? 'kInlineViolation' : blocked === 'eval' ? 'kEvalViolation' : 'kURLViolation';
    const blockedURL = kind === 'kURLViolation' ? blocked : undefined;
    const details = {
      blockedURL,
      violatedDirective,
      isReportOnly: false,
      contentSecurityPolicyViolationType: kind,
    } as const;
    this.addIssue({ code: 'ContentSecurityPolicyIssue', details: { contentSecurityPolicyIssueDetails: details } });
    this.logRefusal(`The Content Security Policy directive ${violatedDirective} blocked ${blocked}.`);
  }

  private logRefusal(text: string): void {
    this.agent.post({
      kind: 'log',
      target: this.id,
      entry: { source: 'security', level: 'error', text, timestamp: Date.now() },
    });
  }
}
