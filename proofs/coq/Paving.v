(* From statements about single boxes and pieces to one about a whole window. *)
Set Warnings "-deprecated".
From Coq Require Import NArith QArith Qabs Qreals Reals List Lra Bool.
From Ineko Require Import Windows Syntax.
Import ListNotations.
Open Scope R_scope.

(** * That boxes cover a window *)

Definition contains b cell :=
  Qle_bool (x_lo b) (x_lo cell) &&& Qle_bool (x_hi cell) (x_hi b) &&&
  Qle_bool (y_lo b) (y_lo cell) &&& Qle_bool (y_hi cell) (y_hi b).

Definition precedes a b := negb (Qle_bool b a).

(* Of the ends that lie above lo, the one that is nearest to the middle of [lo, hi]. *)
Definition middle_end (lo hi : Q) ends :=
  let middle := Qred ((lo + hi) / 2) in
  let nearer best c :=
    if precedes lo c then
      let distance := Qabs (c - middle) in
      match best with Some (_, least) => if precedes distance least then Some (c, distance) else best
                    | None => Some (c, distance) end
    else best in
  option_map fst (fold_left nearer ends None).

Definition transposed b := Box (y_lo b) (y_hi b) (x_lo b) (x_hi b).

(* Cuts the cell at the end of a box, across x and y in turn, until each part lies in one box.
   Each part keeps the boxes that reach into it. *)
Fixpoint covering fuel boxes cell :=
  some (fun b => contains b cell) boxes |||
  match fuel with
  | O => false
  | S fuel =>
      let turned boxes cell := covering fuel (map transposed boxes) (transposed cell) in
      match boxes, middle_end (x_lo cell) (x_hi cell) (map x_lo boxes) with
      | [], _ => false
      | _, None => turned boxes cell
      | _, Some c =>
          turned (filter (fun b => precedes (x_lo b) c) boxes) (Box (x_lo cell) c (y_lo cell) (y_hi cell)) &&&
          turned (filter (fun b => precedes c (x_hi b)) boxes) (Box c (x_hi cell) (y_lo cell) (y_hi cell))
      end
  end.

Lemma cover_transposed boxes cell : cover (map transposed boxes) (transposed cell) -> cover boxes cell.
Proof.
  intros H x y [X Y]; destruct (H y x (conj Y X)) as (t & I & A & B).
  apply in_map_iff in I as (b & <- & I); now exists b.
Qed.

Lemma inside_filter test boxes x y : inside (filter test boxes) x y -> inside boxes x y.
Proof. intros (b & I & H); apply filter_In in I; now exists b. Qed.

Lemma contains_sound b cell x y : contains b cell = true -> in_box cell x y -> in_box b x y.
Proof.
  unfold contains, in_box; intros H; passed.
  repeat match goal with H : Qle_bool _ _ = true |- _ => apply Qle_bool_imp_le, Qle_Rle in H end; lra.
Qed.

Lemma covering_sound fuel : forall boxes cell, covering fuel boxes cell = true -> cover boxes cell.
Proof.
  assert (alone : forall boxes cell, some (fun b => contains b cell) boxes = true -> cover boxes cell).
  { intros boxes cell (b & I & C)%some_spec x y H; exists b; eauto using contains_sound. }
  induction fuel as [| fuel IH]; intros boxes cell; cbn [covering]; destruct (some (fun b => contains b cell) boxes) eqn:one;
    try (intros _; now apply alone); [discriminate |].
  destruct boxes as [| first others]; [discriminate |]; destruct middle_end as [c |].
  - intros both x y H; apply andb_prop in both as [A B]; apply IH, cover_transposed in A; apply IH, cover_transposed in B.
    destruct (Rle_or_lt x (Q2R c)); eapply inside_filter; [apply A | apply B]; unfold in_box in *; simpl; lra.
  - intros H; now apply cover_transposed, IH.
Qed.

(* Of two turns in a row, one cuts at the end of a box, and no end is cut at twice. *)
Lemma by_cutting boxes window : covering (4 * length boxes) boxes window = true -> cover boxes window.
Proof. apply covering_sound. Qed.

Lemma by_adding boxes share window : Qle_bool (total_area boxes) (share * area window) = true ->
  share_at_most boxes share window.
Proof. apply Qle_bool_imp_le. Qed.

(** * What holds on some boxes *)

Definition throughout boxes (P : R -> R -> Prop) := forall x y, inside boxes x y -> P x y.

Lemma in_two_lists n boxes P :
  throughout (firstn (N.to_nat n) boxes) P -> throughout (skipn (N.to_nat n) boxes) P -> throughout boxes P.
Proof.
  intros A B x y (b & I & H); rewrite <- (firstn_skipn (N.to_nat n)) in I.
  apply in_app_or in I as [I | I]; [apply A | apply B]; now exists b.
Qed.

(* The value of [constant c], in the form that Coq computes for it. *)
Definition real_end c := numeral (Qnum c) (Qden c) 0.

Lemma box_by_box (test : box -> bool) boxes (P : R -> R -> Prop) :
  (forall b, test b = true -> forall x y,
     real_end (x_lo b) <= x -> x <= real_end (x_hi b) -> real_end (y_lo b) <= y -> y <= real_end (y_hi b) -> P x y) ->
  every test boxes = true -> throughout boxes P.
Proof.
  assert (same : forall c, real_end c = Q2R c) by exact (constant_value (fun _ => 0)).
  intros H passes x y (b & I & [] & []); apply (H b (every_spec _ _ passes b I)); now rewrite same.
Qed.

(** * What holds on a stretch of a line *)

(* [lower] and [upper] are the conditions at the two ends. *)
Definition along (lower upper P : R -> Prop) := forall x, lower x -> upper x -> P x.

Lemma up_to_and_from c lower upper P : along lower (fun x => x <= c) P -> along (fun x => c <= x) upper P -> along lower upper P.
Proof. intros A B x; destruct (Rle_or_lt x c); auto using Rlt_le. Qed.
Lemma below_and_from c lower upper P : along lower (fun x => x < c) P -> along (fun x => c <= x) upper P -> along lower upper P.
Proof. intros A B x; destruct (Rle_or_lt c x); auto. Qed.
Lemma up_to_and_above c lower upper P : along lower (fun x => x <= c) P -> along (fun x => c < x) upper P -> along lower upper P.
Proof. intros A B x; destruct (Rle_or_lt x c); auto. Qed.

Lemma below_edge lo c hi (P : R -> Prop) : c <= hi -> (forall x, lo <= x -> x <= hi -> x < c -> P x) ->
  along (fun x => lo <= x) (fun x => x < c) P.
Proof. intros ? H x ? ?; apply H; lra. Qed.
Lemma above_edge lo c hi (P : R -> Prop) : lo <= c -> (forall x, lo <= x -> x <= hi -> x > c -> P x) ->
  along (fun x => c < x) (fun x => x <= hi) P.
Proof. intros ? H x ? ?; apply H; lra. Qed.
Lemma on_edge c (P : R -> Prop) : P c -> along (fun x => c <= x) (fun x => x <= c) P.
Proof. intros H x ? ?; now replace x with c by lra. Qed.

Lemma chained lower upper (P : R -> Prop) : along lower upper P -> forall x, lower x /\ upper x -> P x.
Proof. intros H x []; auto. Qed.

(** * Steps that need only logic *)

Ltac hide_an_atom A :=
  lazymatch A with
  | ?B -> ?C => first [hide_an_atom B | hide_an_atom C]
  | ?B /\ ?C => first [hide_an_atom B | hide_an_atom C]
  | ?B \/ ?C => first [hide_an_atom B | hide_an_atom C]
  | ?B <-> ?C => first [hide_an_atom B | hide_an_atom C]
  | ~ ?B => hide_an_atom B
  | False => fail
  | _ => tryif is_var A then fail else (generalize A; intro)
  end.

(* [tauto] on the goal alone, with a variable for each atom: to tell two long numerals apart by unfolding takes very long. *)
Ltac by_logic :=
  cbv beta zeta; generalize Rlt_0_1 Rle_0_1 (Rlt_irrefl 0); clear;
  repeat lazymatch goal with |- ?A => hide_an_atom A end; tauto.
