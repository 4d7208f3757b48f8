import { useAppDispatch, useAppSelector } from '../../../core';
import { selectIsRunning } from '../selectors';
import { commandGiven } from '../slice';
import type { Command } from '../types';

/** A button's props, for a command to the open hunt. */
export function useCommand(command: Command): { isWorking: boolean; onClick: () => void } {
  const dispatch = useAppDispatch();
  return {
    isWorking: useAppSelector((state) => selectIsRunning(state, command.kind)),
    onClick: () => dispatch(commandGiven(command)),
  };
}
