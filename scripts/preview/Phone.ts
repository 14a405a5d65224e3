// Drives the preview as a user would. The browser tests and the screenshots share it.
import type { Locator, Page, Request } from 'playwright-core';

export const AREAS = ['chat', 'connection', 'details', 'media', 'tools'] as const;

/** Longer than a chat waits before it writes a change. */
const QUIET_MS = 1200;

export class Phone {
  #kitCalls = 0;
  readonly #unanswered = new Set<Request>();

  constructor(readonly page: Page) {
    page.on('request', (request) => {
      if (request.url().endsWith('/kit')) {
        this.#kitCalls++;
        this.#unanswered.add(request);
      }
    });
    page.on('requestfinished', (request) => this.#unanswered.delete(request));
    page.on('requestfailed', (request) => this.#unanswered.delete(request));
    page.on('framenavigated', () => this.#unanswered.clear());
  }

  /** The component with this `id`, in the area that is showing. */
  part(id: string): Locator {
    return this.page.locator(`[data-id="${id}"]`).filter({ visible: true });
  }

  text(text: string | RegExp): Locator {
    return this.page.locator('#screen').getByText(text).filter({ visible: true });
  }

  button(name: string, within: Locator = this.page.locator('#screen')): Locator {
    return within.getByRole('button', { name, exact: true });
  }

  /** Waits until the text shows. */
  sees(text: string | RegExp): Promise<void> {
    return this.text(text).first().waitFor();
  }

  async show(area: (typeof AREAS)[number]): Promise<void> {
    await this.part(`tab-${AREAS.indexOf(area)}`).click();
  }

  async say(message: string): Promise<void> {
    await this.part('draft').fill(message);
    await this.part('send').click();
  }

  /** Waits until the chat shows and no answer is coming. */
  async settled(): Promise<void> {
    await this.part('draft').waitFor();
    await this.part('stop').waitFor({ state: 'hidden' });
  }

  /** Opens the drawer, and in it the chat whose line has these words. */
  async openChat(words: string | RegExp): Promise<void> {
    await this.button('Chats').click();
    await this.part('chat-line').getByText(words).first().click();
  }

  /** Taps a button of the system's dialog or menu. */
  async choose(name: string): Promise<void> {
    await this.button(name, this.page.getByRole('dialog').last()).click();
  }

  /** Lets the app finish storing first, since a kill in the middle of a write takes that write with it. */
  async coldStart(): Promise<void> {
    for (let quietSince = -1; quietSince !== this.#kitCalls; ) {
      quietSince = this.#unanswered.size === 0 ? this.#kitCalls : -1;
      await this.page.evaluate((ms) => new Promise((resolve) => setTimeout(resolve, ms)), QUIET_MS);
    }
    await this.page.reload();
  }

  /** Sends a message and waits for the end of its answer, of which `last` is a part. */
  async ask(message: string, last: string | RegExp): Promise<void> {
    await this.say(message);
    await this.sees(last);
    await this.settled();
  }

  /** To the background, or back from it. */
  async switchApps(): Promise<void> {
    await this.page.locator('#background').click();
  }
}
