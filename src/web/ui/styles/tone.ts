/** The value of a `data-tone` attribute; see tokens.scss. */
export type Tone = 'neutral' | 'accent' | 'success' | 'warning' | 'danger';
