/** The lexical global that stands in for `import()` in a page's scripts. It is no property of the window. */
export const IMPORT_HELPER = '$lb$import';

/** The file name that stacks show for lb's own code in the guest. */
export const GUEST_FILE = 'lb:internal';
