#pragma once

struct node {
  int value;
  struct node* next;
};

struct node* remove_all(struct node* head, int value);
