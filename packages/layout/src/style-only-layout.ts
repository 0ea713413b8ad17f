import {
  type ComputedStyle,
  dependsOnContainer,
  type PseudoElement,
  type Styles,
  serializeComputed,
  withAttributes,
} from '@lb/css';
import type { Dom, NodeId } from '@lb/dom';
import { GeneratedContent } from './content/generated.js';
import { transformText } from './geometry/used-values.js';
import { type Hidden, type Layout, NoGeometryError } from './layout.js';
import { StyleVisibility } from './visibility/style-visibility.js';

/** The answers that need no boxes, which both layouts give. */
export class StyleAnswers {
  protected readonly visibility: StyleVisibility;
  protected readonly content: GeneratedContent;
  private settledVersion = -1;

  constructor(
    protected readonly dom: Dom,
    protected readonly document: NodeId,
    readonly styles: Styles,
  ) {
    this.visibility = new StyleVisibility(dom, document, styles);
    this.content = new GeneratedContent(dom, document, styles);
  }

  style(element: NodeId, pseudo?: PseudoElement): ComputedStyle {
    const style = this.styles.computed(element, pseudo);
    if (!dependsOnContainer(style)) return style;
    this.measureContainers();
    return this.styles.computed(element, pseudo);
  }

  resolvedValue(element: NodeId, property: string, pseudo?: PseudoElement): string {
    if (!this.dom.isConnected(element)) return '';
    const style = this.style(element, pseudo);
    const value = serializeComputed(style, property, (longhand) => {
      if (longhand === 'content' && typeof style.content === 'string')
        return pseudo === 'before' || pseudo === 'after' ? 'none' : 'normal';
      return this.usedValue(element, pseudo, style, longhand);
    });
    return property === 'content' ? withAttributes(value, (name) => this.dom.attribute(element, name)) : value;
  }

  hasBox(element: NodeId): boolean {
    if (this.styles.hasContainerQueries) this.style(element);
    return this.visibility.hasBox(element);
  }

  hiddenBy(node: NodeId, isUnveiled = false): Hidden | null {
    this.settleStyles();
    return (isUnveiled ? this.visibility.unveiled : this.visibility).hiddenBy(node);
  }

  generatedText(element: NodeId, pseudo: 'before' | 'after' | 'marker'): string {
    this.settleStyles();
    return this.dom.isConnected(element) ? this.content.text(element, pseudo, true) : '';
  }

  /** For answers that may depend on the style of any element. */
  protected settleStyles(): void {
    if (this.settledVersion === this.styles.version) return;
    if (this.styles.hasContainerQueries) this.measureContainers();
    this.settledVersion = this.styles.version;
  }

  /** Container queries make styles wait for layout, where there is one. */
  protected measureContainers(): void {
    return;
  }

  protected usedValue(
    _element: NodeId,
    _pseudo: PseudoElement | undefined,
    style: ComputedStyle,
    longhand: string,
  ): string | undefined {
    return longhand === 'transform' ? transformText(style, { width: 0, height: 0 }) : undefined;
  }
}

function noGeometry(): never {
  throw new NoGeometryError();
}

class StyleOnlyLayout extends StyleAnswers implements Layout {
  readonly hasGeometry = false;
  readonly boundingRect = noGeometry;
  readonly clientRects = noGeometry;
  readonly visibleRect = noGeometry;
  readonly offsetMetrics = noGeometry;
  readonly clientMetrics = noGeometry;
  readonly scrollMetrics = noGeometry;
  readonly scrollTo = noGeometry;
  readonly scrollIntoView = noGeometry;
  readonly elementsFromPoint = noGeometry;
  readonly coveredBy = noGeometry;

  /** No answer here depends on the size of an image. */
  setNaturalSize(): void {
    return;
  }
}

/** A layout stage that makes no boxes. It tells what `display`, `visibility` and `opacity` hide, and nothing of geometry. */
export function createStyleOnlyLayout(dom: Dom, document: NodeId, styles: Styles): Layout {
  return new StyleOnlyLayout(dom, document, styles);
}
