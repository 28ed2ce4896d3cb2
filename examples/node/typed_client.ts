// Reads records with the types that json-schema-to-typescript makes of the schema. `make test-node` checks it.
import type { BriefViewRecord, Event, GlossaryRecord, TrickcoreRecord } from "./trickcore";

export function pointsInHand(view: BriefViewRecord, glossary: GlossaryRecord): number {
  return view.hand.reduce((total, card) => total + glossary.cards[card].points, 0) / glossary.unit;
}

export function cardsToAnimate(event: Event): string[] {
  switch (event.type) {
    case "played": return [event.card];
    case "drew": return event.card === null ? [] : [event.card];
    case "trick_won": return event.cards;
    default: return [];
  }
}

export function hasWon(record: TrickcoreRecord, seat: number): boolean {
  switch (record.kind) {
    case "result": return record.winners.includes(seat);
    case "match_view": return record.is_over && record.winners.includes(seat);
    case "view": case "brief_view": return record.result?.winners.includes(seat) ?? false;
    case "event": return record.type === "ended" && record.result.winners.includes(seat);
    default: return false;
  }
}

export function stagesOf(record: TrickcoreRecord): string[] {
  if (record.kind !== "game" || record.version !== 2) return [];
  return (record.rules.stages ?? []).map((stage) => stage.type === "auction" ? stage.offers[0].word : stage.type);
}

// The types also refuse what is wrong.
// @ts-expect-error: there is no such type of event
export const unknown: Event = { type: "cheated", seat: 0 };
// @ts-expect-error: the card is missing
export const incomplete: Event = { type: "played", seat: 0 };
// @ts-expect-error: a seat is a number
export const mistyped: Event = { type: "played", seat: "north", card: "fool" };
