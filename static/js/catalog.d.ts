// Django's JavaScript catalogue defines these on every page.

declare function gettext(text: string): string;
declare function ngettext(singular: string, plural: string, count: number): string;
