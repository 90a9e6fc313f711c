/** One of the arena's screens, of which one shows at a time. */
export interface Screen {
  readonly root: HTMLElement;
  enter?(): void;
  leave?(): void;
  frame(elapsedS: number): void;
}
