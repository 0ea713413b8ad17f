import { NETWORK_HELP, PIPELINE_HELP } from '@lb/flags';

export const HELP = `lb reads a web page, scripts and all, or a PDF, and prints what is on it and what can be clicked.

Usage: lb URL | FILE | --file FILE | --batch LIST [options]
       lb replay FILE         make a recording's calls again; see lb replay --help
       lb crawl URL --out F   read a whole site; see lb crawl --help and lb worker --help
       lb serve [--port N]    a DevTools Protocol server; see lb serve --help
       lb path                the file that drivers launch in place of Chrome
       lb mcp                 an MCP server; see lb mcp --help
       lb open URL            a browser that stays open between commands; see lb open --help
       lb chat [-m TASK]      the agent; see lb chat --help
       lb tools | sessions | eval mind2web

What to print
  --dump VIEW          semantic (the default), text, markdown, html, links, json or svg
  --article            only the main content, with title, author and date; as markdown by default
  --links WHERE        markdown's URLs: inline (the default), end or none
  --select CSS         only the elements that match
  --viewport-only      only what lies in the viewport
  --geometry           add each node's box to the semantic tree
  --explain CSS        say whether each match is visible, and which rule hid it
  --screenshot FILE    save a picture, with --full-page or --annotate
  --trace FILE         save a profile of the page for Perfetto
  --pdf FILE           save a PDF
  --allow-blocked      show a block or CAPTCHA page, which is otherwise an error
  --quiet              no progress or warnings

What to do first
  --wait-for CSS       keep the page running until the selector matches
  --scroll [N]         scroll down through at most N screens (default 50)
  --step JS            run a script and print its value; repeatable

Many pages
  --batch LIST         a URL per line, or - for standard input; prints a JSON line per page
  --concurrency N      pages at once (default 8)
  --workers N          most threads to run them on (default: one a core)

The page
  --viewport WxH       default 1280x800
  --timeout SEC        the limit for one page (default 30)
  --engine NAME        run scripts in quickjs (the default), v8 or quickjs-emscripten
  --clock NAME         real (the default), or virtual for the same run every time
  --no-js              run none of the page's scripts
  --no-external        fetch no scripts, sheets, images or frames
  --load-assets        load web fonts and images, as for a picture
${PIPELINE_HELP}
  --rules FILE         JSON rules that make a page interactive without its scripts

The user
  --store FILE         keep cookies and storage in this SQLite file
  --storage-state FILE start with these cookies and storage, in Playwright's form
  --session NAME       read in a background browser that stays warm and keeps its cookies
  --device NAME        such as 'iPhone 15' or 'Pixel 7'
  --header-profile P   such as chrome-mac
  --locale TAG         such as de-DE
  --time-zone ZONE     such as Europe/Berlin

A real browser
  --browser NAME       chromium, chrome or lightpanda, from the PATH or LB_CHROMIUM
  --cdp URL            one that is running
  --fallback NAME      only for a page that looks incomplete on lb's engine
  --headed             show its window

The network
${NETWORK_HELP}
  --record FILE        keep the whole run: responses, clock, random values and calls
  --replay FILE        take them from a recording, or responses from a HAR file

  --help, --version
`;
