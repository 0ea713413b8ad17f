/** An error with a stable `code`. */
export const refusal = (code: string, message: string): Error => Object.assign(new Error(message), { code });
