/** Terms of which a file must have at least one. */
export type Clause = string[];

const FAN_OUT = 8;

/**
 * Whole numbers as terms. A number is filed under itself and under ever wider runs of 8, 64, … numbers,
 * so that any range is covered by a few terms.
 */
export class Scale {
  private readonly widths: number[];

  /** Numbers above `top` count as `top`. */
  constructor(
    private readonly name: string,
    levels: number,
    private readonly top = FAN_OUT ** levels - 1,
  ) {
    this.widths = Array.from({ length: levels }, (_, level) => FAN_OUT ** level);
  }

  termsOf(value: number): string[] {
    return this.widths.map((width) => this.term(this.clamp(value), width));
  }

  /** Both ends are included. */
  between(least = 0, most = this.top): Clause {
    const terms: string[] = [];
    const end = this.clamp(most) + 1;
    for (let at = this.clamp(least); at < end;) {
      const width = this.widths.findLast((wide) => at % wide === 0 && at + wide <= end) ?? 1;
      terms.push(this.term(at, width));
      at += width;
    }
    return terms;
  }

  private clamp(value: number): number {
    return Math.max(0, Math.min(value, this.top));
  }

  private term(value: number, width: number): string {
    return `${this.name}/${width}:${Math.floor(value / width)}`;
  }
}
