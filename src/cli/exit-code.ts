export enum ExitCode {
  Ok = 0,
  GateFailed = 1,
  CouldNotRun = 2,
}
