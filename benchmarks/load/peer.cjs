// The peer's server: node peer.cjs DESCRIPTOR [FOLDER_OF_THE_POSTGRESQL_SOCKET]
const { PostgresStore } = require("bgio-postgres");
const { Server } = require("boardgame.io/server");

const [descriptor, host] = process.argv.slice(2);

const counting = {
  name: "counting",
  setup: () => ({ count: 0 }),
  moves: {
    /** @param {{G: {count: number}}} context */
    add: ({ G }) => {
      G.count += 1;
    },
  },
  turn: { minMoves: 1, maxMoves: 1 },
  disableUndo: true,
};

const account = { database: "peer", username: "nectarcup" };
const db = host ? new PostgresStore({ ...account, host, logging: false }) : undefined;

// `port` goes to Node's `listen` as it is. The socket is on loopback.
Server({ games: [counting], db, origins: false }).run({ port: { fd: Number(descriptor) } });
