"""What only the `centerra` pack brings into a day: quests, covenant trees, idle hirelings and sleepers."""
