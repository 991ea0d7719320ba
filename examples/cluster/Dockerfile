# A worker. NOT RUN by this project's tests, which have no Docker engine.
# The project's package.json depends on @awf/cli, @awf/store-postgres and @awf/temporal.
# Tarballs of them must be inside the project, where `npm ci` can find them.
FROM node:24
RUN npm install --global @anthropic-ai/claude-code
RUN install -d -o node -g node /project /project/.awf /project/.awf/runs /home/node/.claude
USER node
WORKDIR /project
COPY --chown=node . .
RUN npm ci
CMD ["node_modules/.bin/awf", "worker", "--concurrency", "4"]
