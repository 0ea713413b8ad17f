# lb serve. Both stages have the same Node, which the saved bytecode must fit.
FROM node:24-bookworm-slim AS base

FROM base AS build
WORKDIR /src
COPY . .
RUN node scripts/setup.mjs command

FROM base
COPY --from=build /src/LICENSE /opt/lb/LICENSE
COPY --from=build /src/apps/cli/bin /opt/lb/bin
COPY --from=build /src/apps/cli/dist /opt/lb/dist
USER 1000:1000
EXPOSE 9222
# The server refuses to start on this address without a token in LB_TOKEN.
ENTRYPOINT ["node", "/opt/lb/bin/lb.js", "serve", "--host", "0.0.0.0"]
