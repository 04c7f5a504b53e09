import { MISSING } from "../robots/answers.js";
import { Method } from "../store/request.js";
import type { LoggedRobotsAnswer } from "../store/robots-answers.js";

/** The answers that show which file was served, or that there was none. */
export function sizedAnswers(logged: readonly LoggedRobotsAnswer[]): LoggedRobotsAnswer[] {
  const isMissing = ({ status }: LoggedRobotsAnswer): boolean => status === 404 || status === 410;
  return logged
    .filter(
      (answer) => isMissing(answer) || (answer.status === 200 && answer.method === Method.Get && answer.size >= 0),
    )
    .map((answer) => (isMissing(answer) ? { ...answer, size: MISSING } : answer));
}
