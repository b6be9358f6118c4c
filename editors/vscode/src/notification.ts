/** A notification makes a link of `[text](command:…)`, and an author's words must not become one. */
export function asText(message: string): string {
  return message.replaceAll("](", "] (");
}
