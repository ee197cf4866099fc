// Answers the jobs that cesium_peer.py gives a page, one after another.

// `frame` draws and waits. It returns the time, or the picture if asked. `ownJobs` must have show().
export async function answerJobs(frame, ownJobs) {
  const jobs = {
    ...ownJobs,
    picture: async () => ({ picture: await frame(0, true) }),
    async time({ seconds, least_frames, turn_deg_s }) {
      const ticks = [await frame(0)];
      while (ticks.length <= least_frames || ticks.at(-1) - ticks[0] < seconds)
        ticks.push(await frame(turn_deg_s * Math.min(ticks.at(-1) - ticks[0], seconds)));
      return { ticks };
    },
  };
  for (let answer = {}; ; ) {
    const { job, ...values } = await (await fetch("next", { method: "POST", body: JSON.stringify(answer) })).json();
    answer = await jobs[job](values).catch((error) => ({ error: String(error.stack ?? error) }));
  }
}
